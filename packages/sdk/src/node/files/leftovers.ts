import { open, readdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import {
  isAnonymousDraft,
  isOld,
  namesIn,
  removeIfAbandonedDraft,
  unlessOutOfReach,
} from './drafts.js';
import { breakIfAbandoned } from './lock-folder.js';
import { isWriterName, writerHasEnded } from './writer-name.js';

const LOCK = /\.lock(\.[\da-f-]{36})?$/;

/** Removes what is at `path` if it is a draft or a lock that its writer has left behind. */
export async function removeIfLeftover(path: string): Promise<void> {
  const lock = LOCK.exec(path);
  if (!lock) return removeIfAbandonedDraft(path);
  const holders = await readdir(path);
  if (!holders.every(isWriterName)) return;
  const [, isNotYetInPlace] = lock;
  if (isNotYetInPlace) {
    const isLeft = holders.some(writerHasEnded) || (await isOld(path));
    if (isLeft) await rm(path, { recursive: true, force: true });
  } else if (holders.length > 0) await breakIfAbandoned(path);
}

/**
 * Removes the leftovers beside a file whose lock the caller holds. A draft that names no writer goes
 * however fresh it is, provided that no other file of the folder is being written.
 */
export async function removeLeftoversBeside(file: string): Promise<void> {
  const folder = dirname(file);
  const isLock = (name: string) => name.endsWith('.lock');
  const isOwn = (name: string) => isLock(name) && name.startsWith(`${basename(file)}.`);
  const drafts: string[] = [];
  for await (const name of namesIn(folder)) {
    if (!isOwn(name)) await removeIfLeftover(join(folder, name)).catch(unlessOutOfReach);
    if (isAnonymousDraft(name)) drafts.push(join(folder, name));
  }
  if (drafts.length === 0) return;
  // Listed after the drafts, so a writer of one of them that is still at work has its lock here.
  for await (const name of namesIn(folder)) {
    if (!isLock(name) || isOwn(name)) continue;
    if ((await readdir(join(folder, name)).catch(unlessOutOfReach))?.some(isWriterName)) return;
  }
  for (const draft of drafts) await removeIfOfAStore(draft).catch(unlessOutOfReach);
}

/** Other files are written without a lock, so their drafts may be in use. */
async function removeIfOfAStore(draft: string): Promise<void> {
  const file = await open(draft);
  const { buffer } = await file.read(Buffer.alloc(32), 0, 32, 0).finally(() => file.close());
  if (/^\{\s*"version":/.test(buffer.toString())) await rm(draft);
}
