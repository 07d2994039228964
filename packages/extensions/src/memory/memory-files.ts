import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { isJsonObject, type RequestMeta } from '@toolyard/core';
import { MemoryFile } from './memory-file.js';

/** A file that is forgotten is opened anew, and its lock still keeps changes apart. */
const MAX_REMEMBERED_FILES = 1000;

/** Finds the file for a request, by whose it is and whether it is global. */
export type MemoryFiles = (request: { _meta?: RequestMeta }, isGlobal?: boolean) => MemoryFile;

/** The files under `folder` for one project. A tenant's or an owner's lie apart from all others. */
export function memoryFiles(folder: string, project: string): MemoryFiles {
  const files = new Map<string, MemoryFile>();
  return ({ _meta }, isGlobal) => {
    const base = join(folder, subfolderOf(_meta));
    const path = join(base, isGlobal ? 'global.json' : join('projects', `${idOf(project)}.json`));
    const file = files.get(path) ?? new MemoryFile(path, isGlobal ? undefined : project);
    files.delete(path);
    files.set(path, file);
    const [oldest = path] = files.keys();
    if (files.size > MAX_REMEMBERED_FILES) files.delete(oldest);
    return file;
  };
}

/** The host's and a tenant's instance have the memories that they would have without `per`. */
function subfolderOf(meta: RequestMeta | undefined): string {
  const owner = meta?.['toolyard/owner'];
  if (isJsonObject(owner)) {
    const { tenant, id, session } = owner;
    // Half of a surrogate pair has no UTF-8 of its own to be hashed, but it has JSON.
    if ((id ?? session) !== undefined || /\p{Surrogate}/u.test(String(tenant)))
      return join('owners', idOf(JSON.stringify([tenant, id, session])));
  }
  const tenant = meta?.['toolyard/tenant'];
  return typeof tenant === 'string' ? join('tenants', idOf(tenant)) : '';
}

function idOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, 32);
}
