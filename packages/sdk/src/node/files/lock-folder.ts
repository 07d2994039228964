import { mkdir, readdir, rename, rm, rmdir, stat, unlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCode, tolerate } from '../../error-code.js';
import { writerHasEnded } from './writer-name.js';

// A lock is a folder with one file, named for its holder. Renaming a full folder into place takes
// it atomically, and removing a dead holder's file by name can never remove a newer holder's.
// Release 1 locks in the same way, and may share the folder.

/** Ends the name of a holder that can commit nothing once its file is gone. */
export const FENCED = '@fenced';
/** Ends the name of a further entry, through which the holder removes a file. */
export const DOOR = '@door';

const STALE_MS = 30_000;

/** What stands in the way of taking a lock. A `silent` holder would still write if it woke. */
type LockState = { is: 'free' | 'held' } | { is: 'silent'; holder: string };

export async function take(lock: string, holder: string): Promise<boolean> {
  const draft = `${lock}.${crypto.randomUUID()}`;
  await mkdir(draft, { recursive: true });
  try {
    await writeFile(join(draft, holder), '', { mode: 0o600 });
    await rename(draft, lock);
    return true;
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    // With ENOENT, the draft was taken for a leftover while this process was suspended.
    if (hasCode(error, 'ENOTEMPTY', 'EEXIST', 'ENOENT')) return false;
    if (process.platform === 'win32' && hasCode(error, 'EPERM')) return false;
    throw error;
  }
}

/** Looks at a lock, and removes it if its holder has ended, or is fenced and long silent. */
export async function breakIfAbandoned(lock: string): Promise<LockState> {
  const entries = (await readdir(lock).catch(tolerate('ENOENT'))) ?? [];
  for (const holder of entries) {
    if (holder.endsWith(DOOR) || writerHasEnded(holder)) continue;
    const file = await stat(join(lock, holder)).catch(tolerate('ENOENT'));
    if (!file) continue;
    if (Date.now() - file.mtimeMs < STALE_MS) return { is: 'held' };
    if (!holder.endsWith(FENCED)) return { is: 'silent', holder };
  }
  await release(lock, entries);
  return { is: 'free' };
}

export async function release(lock: string, entries: readonly string[]): Promise<void> {
  for (const entry of entries) await removeEntry(join(lock, entry));
  await rmdir(lock).catch(tolerate('ENOENT', 'ENOTEMPTY', 'EEXIST', 'EPERM', 'EBUSY'));
}

/** An entry is nearly always a file or a link, for which one system call is enough. */
export function removeEntry(path: string): Promise<void> {
  return unlink(path).catch((error) =>
    hasCode(error, 'ENOENT') ? undefined : rm(path, { recursive: true, force: true }),
  );
}
