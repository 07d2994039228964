import { closeSync, openSync, readSync } from 'node:fs';
import { ifReachable, trace } from '../files/trace.js';

/** The first bytes of a regular file as text, or nothing. */
export function readStart(path: string, bytes = 4096): string {
  // Opening a pipe would wait for ever.
  const file = trace(path)?.stats.isFile() ? ifReachable(() => openSync(path, 'r')) : undefined;
  if (file === undefined) return '';
  try {
    const buffer = Buffer.alloc(bytes);
    return buffer.toString('utf8', 0, readSync(file, buffer));
  } finally {
    closeSync(file);
  }
}
