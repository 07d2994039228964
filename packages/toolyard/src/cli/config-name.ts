import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';

/** A short name for any text, the same on every file system. */
export function digestOf(text: string, length = 16): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length);
}

/** Names a config's files in Toolyard's home, however its path is spelled. */
export function configName(config: string): string {
  return digestOf(realPathOf(config));
}

/** The path without its links, or just made absolute if that leads to no file. */
export function realPathOf(path: string): string {
  try {
    // After the plain `realpathSync` has looked at a pipe, Node resolves the links of imports wrongly.
    return realpathSync.native(path);
  } catch {
    return resolve(path); // Whoever reads the file reports what is wrong with it.
  }
}
