import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { hasCode, withFileLock, writeFileAtomic } from '@toolyard/sdk/node';
import { decodeText } from '@toolyard/sdk/text';
import { LOCK_VERSION, type LockFile } from './format.js';
import { formatLock, parseLock } from './lock-text.js';

const MAX_BYTES = 64 * 1024 * 1024;

/** Where the lock of a config file is. */
export function lockPathOf(configFile: string): string {
  return join(dirname(configFile), 'toolyard.lock');
}

/** Gives `undefined` only if there is no such file, or an empty one. One that cannot be used is `CONFIG_INVALID`. */
export async function readLockFile(path: string): Promise<LockFile | undefined> {
  let text: string;
  try {
    const found = await stat(path);
    if (!found.isFile()) throw new Error('it is not a file');
    // A sandbox that may write to the folder puts an empty one there, so that its server cannot.
    if (found.size === 0) return undefined;
    if (found.size > MAX_BYTES) throw new Error('it is larger than 64 MiB');
    ({ text } = decodeText(await readFile(path)));
  } catch (cause) {
    if (hasCode(cause, 'ENOENT', 'ENOTDIR')) return undefined;
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new ToolyardError('CONFIG_INVALID', `${path} cannot be read: ${why}.`, { cause });
  }
  return parseLock(text, path);
}

/**
 * Changes a lock file while no other process does, and says whether it wrote. `change` gets an
 * empty lock if there is no file. A file that cannot be read is never replaced.
 */
export function updateLockFile(
  path: string,
  change: (lock: LockFile) => LockFile,
): Promise<boolean> {
  return withFileLock(path, async () => {
    const current = (await readLockFile(path)) ?? { version: LOCK_VERSION, trees: {} };
    const [before, after] = [formatLock(current), formatLock(change(current))];
    if (after === before) return false;
    // What could not be read back would stop every launch.
    parseLock(after, path);
    await writeFileAtomic(path, after);
    return true;
  });
}
