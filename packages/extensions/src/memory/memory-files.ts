import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { RequestMeta } from '@toolyard/core';
import { MemoryFile } from './memory-file.js';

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
    files.set(path, file);
    return file;
  };
}

function idOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, 32);
}
