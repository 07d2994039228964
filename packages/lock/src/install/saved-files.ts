import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isJsonObject } from '@toolyard/core';
import { INSTALL_NAME, namesIn, RECORD_FILE, readRecord } from './install-record.js';
import { notedLocks } from './usage.js';

/** What Python and Node's tools make again by themselves. */
export const CACHES = new Set(['__pycache__', '.cache']);

/** A file that was written into an install after it was finished. Some servers keep their data beside their code. */
export function savedFileIn(folder: string): string | undefined {
  const record = readRecord(folder);
  if (!isJsonObject(record) || typeof record.files !== 'string') return undefined;
  const code = join(folder, record.files);
  const finished = lstatSync(join(folder, RECORD_FILE), { throwIfNoEntry: false });
  const isThere = lstatSync(code, { throwIfNoEntry: false })?.isDirectory();
  return finished && isThere ? firstNewer(code, finished.mtimeMs) : undefined;
}

/** The same in the other installs that this lock file has used for a package of the same name. */
export function savedByOtherVersion(root: string, name: string, lock: string): string | undefined {
  const labelOf = (install: string) => install.replace(/(-[0-9a-f]+){2}$/, '');
  for (const other of namesIn(root)) {
    if (other === name || !INSTALL_NAME.test(other) || labelOf(other) !== labelOf(name)) continue;
    const folder = join(root, other);
    const saved = notedLocks(folder).some(({ path }) => path === lock) && savedFileIn(folder);
    if (saved) return saved;
  }
  return undefined;
}

function firstNewer(folder: string, sinceMs: number): string | undefined {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isFile() && lstatSync(path).mtimeMs > sinceMs) return path;
    const inside = entry.isDirectory() && !CACHES.has(entry.name) && firstNewer(path, sinceMs);
    if (inside) return inside;
  }
  return undefined;
}
