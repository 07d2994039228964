import { mkdir, readFile, symlink } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { hasCode, tolerate } from '../../error-code.js';
import { unlessOutOfReach } from './drafts.js';
import { type Lease, withLease } from './file-lock.js';
import { removeLeftoversBeside } from './leftovers.js';
import { DOOR, removeEntry } from './lock-folder.js';
import { fill, replace, targetOf } from './write-file-atomic.js';

const MOST_TRIES = 10;

type Content = string | Uint8Array | undefined;
type Change = (current: Uint8Array | undefined) => Content | Promise<Content>;

/**
 * Changes a private file that processes share. `change` gets its bytes, or `undefined` if there is
 * none, and gives the new content: `undefined` removes the file, and the same bytes or a throw leave
 * it alone. A writer that loses the lock, as by being suspended, commits nothing and begins again,
 * so `change` may run more than once. What killed writers left in the folder is removed.
 */
export function updateFile(path: string, change: Change): Promise<void> {
  return commitChange(resolve(path), change, true);
}

/** `updateFile`, without the search for leftovers if `tidies` is false. */
export async function commitChange(path: string, change: Change, tidies: boolean): Promise<void> {
  async function attempt(lease: Lease): Promise<boolean> {
    const target = await targetOf(path);
    if (tidies) await removeLeftoversBeside(target).catch(unlessOutOfReach);
    const current = await readFile(path).catch(tolerate('ENOENT'));
    const next = await change(current);
    if (next === current) return true;
    try {
      if (next === undefined) return await remove(path, lease);
      // The holder's own file is the draft. Whoever takes the lock over removes that file first, so
      // the one rename both proves that the lock is still held and commits.
      await fill(lease.file, 'r+', next, 0o600);
      await replace(lease.file, target);
      return true;
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return false;
      if (!hasCode(error, 'EXDEV') || target === path) throw error;
      // A link leads to another file system, which only a draft that lies there can reach.
      await commitChange(target, change, tidies);
      return true;
    }
  }
  for (let tries = 0; tries < MOST_TRIES; tries++) if (await withLease(path, attempt)) return;
  throw new ToolyardError(
    'UNAVAILABLE',
    `The lock of ${path} was lost ${MOST_TRIES} times, so nothing was changed. Check that the machines which share the folder agree on the time.`,
  );
}

/** Moves the file away through an entry of the lock, which must go before another can hold it. */
async function remove(path: string, lease: Lease): Promise<boolean> {
  const door = lease.file + DOOR;
  // Release 1 can clear a link out of an abandoned lock, but not a folder. Some systems have no links.
  const linked =
    process.platform !== 'win32' &&
    (await symlink('.', door).then(() => true, tolerate('EPERM', 'ENOTSUP', 'ENOSYS')));
  if (!linked) await mkdir(door);
  try {
    // Otherwise the door was made in another holder's lock.
    if (!(await lease.isHeld())) return false;
    await replace(path, join(door, basename(lease.file)));
    return true;
  } finally {
    await removeEntry(door);
  }
}
