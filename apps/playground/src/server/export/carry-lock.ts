import { readFile, writeFile } from 'node:fs/promises';
import { messageOf } from '@toolyard/core';
import { lockPathOf, readLockFile } from '@toolyard/lock';
import { hasCode } from '@toolyard/sdk/node';

/** What to tell someone who takes the text of a config away from its lock. */
export async function lockNotes(config: string | undefined): Promise<string[]> {
  const lock = await lockBeside(config);
  return lock ? [`To stay locked, it needs a copy of ${JSON.stringify(lock.path)} beside it`] : [];
}

/** Copies a config's lock beside a copy of that config, and says what came of it. It replaces no lock. */
export async function carryLock(config: string | undefined, copy: string): Promise<string[]> {
  const [lock, there] = await Promise.all([lockBeside(config), lockBeside(copy)]);
  if (!lock || there?.bytes.equals(lock.bytes)) return [];
  const target = lockPathOf(copy);
  try {
    // A lock that is refused where it lies, as when a sandboxed server may have made it, gets no second home.
    await readLockFile(lock.path);
    await writeFile(target, lock.bytes, { flag: 'wx' });
    return [`Its lock was copied to ${target}`];
  } catch (error) {
    const why = hasCode(error, 'EEXIST') ? `there is another at ${target}` : messageOf(error);
    return [`Its lock was not copied (${why}). Run "toolyard lock" on the new file`];
  }
}

async function lockBeside(config: string | undefined) {
  if (config === undefined) return undefined;
  const path = lockPathOf(config);
  // One that cannot be read is among the config's problems already.
  const bytes = await readFile(path).catch(() => undefined);
  return bytes && { path, bytes };
}
