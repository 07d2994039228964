import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { ifReachable } from '../files/trace.js';

/** The first bytes of a regular file as text, or nothing. */
export function readStart(path: string, bytes = 4096): string {
  // Opening a pipe would wait for ever.
  const stats = ifReachable(() => statSync(path, { throwIfNoEntry: false }));
  const file = stats?.isFile() ? ifReachable(() => openSync(path, 'r')) : undefined;
  if (file === undefined) return '';
  try {
    const buffer = Buffer.alloc(Math.min(bytes, stats?.size ?? 0));
    return buffer.toString('utf8', 0, readSync(file, buffer));
  } finally {
    closeSync(file);
  }
}
