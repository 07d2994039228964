import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';

/** A short name for any text, the same on every file system. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Names a config's files in Toolyard's home, however its path is spelled. */
export function configName(config: string): string {
  return digestOf(existsSync(config) ? realpathSync(config) : resolve(config));
}
