import type { Stats } from 'node:fs';
import { lstat, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, ToolyardError } from '@toolyard/core';
import { exposureMarks, hasCode, withFileLock, writeFileAtomic } from '@toolyard/sdk/node';
import { decodeText } from '@toolyard/sdk/text';
import { EMPTY_LOCK, type LockFile } from './format.js';
import { formatLock, parseLock } from './lock-text.js';

const MAX_BYTES = 64 * 1024 * 1024;

/** Where the lock of a config file is. */
export function lockPathOf(configFile: string): string {
  return join(dirname(configFile), 'toolyard.lock');
}

/** Gives `undefined` only if there is no such file. One that cannot be used is `CONFIG_INVALID`. */
export async function readLockFile(path: string): Promise<LockFile | undefined> {
  let text: string;
  try {
    const found = await lstat(path).then((it) => (it.isSymbolicLink() ? target(path) : it));
    if (!found.isFile()) throw new Error('it is not a file');
    if (found.size > MAX_BYTES) throw new Error('it is larger than 64 MiB');
    ({ text } = decodeText(await readFile(path)));
  } catch (cause) {
    if (hasCode(cause, 'ENOENT', 'ENOTDIR')) return undefined;
    const why = messageOf(cause);
    throw new ToolyardError('CONFIG_INVALID', `${path} cannot be read: ${why}.`, { cause });
  }
  refuseExposed(path);
  return parseLock(text, path);
}

/** A link to nothing is a lock that has gone missing, and not the absence of one. */
function target(link: string): Promise<Stats> {
  return stat(link).catch((error) => {
    throw hasCode(error, 'ENOENT', 'ENOTDIR') ? new Error('it is a link to nothing') : error;
  });
}

/** A lock chooses the code of servers that may be unconfined. */
function refuseExposed(path: string): void {
  const marks = exposureMarks(path);
  if (marks.length === 0) return;
  throw new ToolyardError(
    'CONFIG_INVALID',
    `${path} appeared while a sandboxed server could write to its folder, so that server may have made it. ` +
      `Delete it and run "toolyard lock". If you know that it is yours, delete ${marks.join(' and ')} instead, and start Toolyard again.`,
  );
}

/**
 * Changes a lock file while no other process does, and says whether it wrote. `change` gets an
 * empty lock if there is no file. A file that cannot be read is never replaced.
 */
export function updateLockFile(
  path: string,
  change: (lock: LockFile) => LockFile,
  { removeIfEmpty = false } = {},
): Promise<boolean> {
  return withFileLock(path, async () => {
    const current = (await readLockFile(path)) ?? EMPTY_LOCK;
    const [before, after] = [formatLock(current), formatLock(change(current))];
    if (after === before) return false;
    if (removeIfEmpty && after === formatLock(EMPTY_LOCK)) return rm(path).then(() => true);
    // What could not be read back would stop every launch.
    parseLock(after, path);
    const vouch = () => Promise.all(exposureMarks(path).map((mark) => rm(mark, { force: true })));
    // First for a reader that sees the new file at once, then for a sandbox that started meanwhile.
    await vouch();
    await writeFileAtomic(path, after);
    await vouch();
    return true;
  });
}
