import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isJsonObject } from '@toolyard/core';
import { RECORD_FILE, readRecord } from './install-record.js';

/** What Python and Node's tools make again by themselves. */
const CACHES = new Set(['__pycache__', '.cache']);

/** A file that was written into an install after it was finished. Some servers keep their data beside their code. */
export function savedFileIn(folder: string): string | undefined {
  const record = readRecord(folder);
  if (!isJsonObject(record) || typeof record.files !== 'string') return undefined;
  const code = join(folder, record.files);
  const finished = lstatSync(join(folder, RECORD_FILE), { throwIfNoEntry: false });
  const isThere = lstatSync(code, { throwIfNoEntry: false })?.isDirectory();
  return finished && isThere ? firstNewer(code, finished.mtimeMs) : undefined;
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
