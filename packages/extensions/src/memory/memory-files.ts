import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { RequestMeta } from '@toolyard/core';
import { MemoryFile } from './memory-file.js';

/** A file that is forgotten is opened anew, and its lock still keeps changes apart. */
const MAX_REMEMBERED_FILES = 1000;

/** Finds the file for a request, by its tenant and its scope. */
export type MemoryFiles = (request: { _meta?: RequestMeta }, isGlobal?: boolean) => MemoryFile;

/** The files under `folder` for one project. A tenant's lie apart from all others. */
export function memoryFiles(folder: string, project: string): MemoryFiles {
  const files = new Map<string, MemoryFile>();
  return ({ _meta }, isGlobal) => {
    const tenant = _meta?.['toolyard/tenant'];
    const base = typeof tenant === 'string' ? join(folder, 'tenants', idOf(tenant)) : folder;
    const path = join(base, isGlobal ? 'global.json' : join('projects', `${idOf(project)}.json`));
    const file = files.get(path) ?? new MemoryFile(path, isGlobal ? undefined : project);
    files.delete(path);
    files.set(path, file);
    const [oldest = path] = files.keys();
    if (files.size > MAX_REMEMBERED_FILES) files.delete(oldest);
    return file;
  };
}

function idOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, 32);
}
