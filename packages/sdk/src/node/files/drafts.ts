import { lstat, opendir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { tolerate } from '../../error-code.js';
import { writerHasEnded, writerName } from './writer-name.js';

const ABANDONED_MS = 3_600_000;
const DRAFT = /^\.(\d+@[^@]*@)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.tmp$/;

/** For `.catch`: what has gone meanwhile, or belongs to somebody else, is not ours to tidy. */
export const unlessOutOfReach = tolerate(
  ...['ENOENT', 'ENOTDIR', 'EISDIR', 'ERR_FS_EISDIR', 'EACCES', 'EPERM', 'EBUSY'],
);

/** A new path for the draft of a write that holds no lock. */
export function draftIn(folder: string): string {
  return join(folder, `.${writerName()}.tmp`);
}

/** The drafts of release 1 name neither their writer nor their file. */
export function isAnonymousDraft(name: string): boolean {
  return DRAFT.test(name) && !name.includes('@');
}

/** The names in a folder, read in batches so that a large one does not hold the event loop. */
export async function* namesIn(folder: string): AsyncGenerator<string> {
  for await (const { name } of await opendir(folder, { bufferSize: 256 })) yield name;
}

/** Removes what is at `path` if it is a draft whose writer has ended, or an hour old. */
export async function removeIfAbandonedDraft(path: string): Promise<void> {
  const draft = DRAFT.exec(basename(path));
  if (!draft) return;
  if ((draft[1] && writerHasEnded(draft[1])) || (await isOld(path)))
    await rm(path, { force: true });
}

/** A writer that still lives fails without its draft, and has then acknowledged nothing. */
export async function removeAnonymousDrafts(folder: string): Promise<void> {
  for await (const name of namesIn(folder))
    if (isAnonymousDraft(name)) await rm(join(folder, name)).catch(unlessOutOfReach);
}

export async function isOld(path: string): Promise<boolean> {
  return Date.now() - (await lstat(path)).mtimeMs > ABANDONED_MS;
}
