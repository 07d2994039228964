import { mkdir, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sleep } from '@toolyard/core/timing';
import { hasCode, tolerate } from '../../error-code.js';
import { draftIn, namesIn, removeIfAbandonedDraft, unlessOutOfReach } from './drafts.js';

/** More would cost a write in a very large folder more than the write itself. */
const NAMES_SEARCHED = 2_000;

/**
 * Replaces a file so that a reader, or a crash, meets the old content or the new and never a part.
 * It makes missing folders and writes through a symbolic link. `mode` defaults to the old file's.
 * Drafts that killed writers have left in the same folder are removed.
 */
export async function writeFileAtomic(
  path: string,
  data: string | Uint8Array,
  options: { mode?: number } = {},
): Promise<void> {
  const target = await targetOf(path);
  const mode = options.mode ?? (await stat(target).catch(tolerate('ENOENT')))?.mode;
  const folder = dirname(target);
  await mkdir(folder, { recursive: true });
  const write = async (): Promise<void> => {
    const draft = draftIn(folder);
    try {
      await fill(draft, 'wx', data, mode);
      await replace(draft, target);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  };
  const [written] = await Promise.allSettled([
    // With ENOENT, another process took the draft for abandoned, as after a long suspension.
    write().catch((error) => (hasCode(error, 'ENOENT') ? write() : Promise.reject(error))),
    // If this fails, the next write tries again.
    removeDraftsIn(folder),
  ]);
  if (written.status === 'rejected') throw written.reason;
}

/** The file that a write to `path` replaces. */
export async function targetOf(path: string): Promise<string> {
  return (await realpath(path).catch(tolerate('ENOENT'))) ?? path;
}

/** Writes a draft through to the disk. */
export async function fill(
  draft: string,
  flags: 'wx' | 'r+',
  data: string | Uint8Array,
  mode: number | undefined,
): Promise<void> {
  const file = await open(draft, flags, mode);
  try {
    // The mode given to `open` is narrowed by the umask.
    if (mode !== undefined) await file.chmod(mode & 0o7777);
    await file.writeFile(data);
    await file.datasync();
  } finally {
    await file.close();
  }
}

export async function replace(draft: string, target: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await rename(draft, target);
    } catch (error) {
      // Windows refuses while a reader or a virus scanner has the target open.
      const busy = process.platform === 'win32' && hasCode(error, 'EPERM', 'EBUSY', 'EACCES');
      if (!busy || attempt === 10) throw error;
      await sleep(attempt * 20);
    }
  }
}

async function removeDraftsIn(folder: string): Promise<void> {
  let count = 0;
  for await (const name of namesIn(folder)) {
    if (++count > NAMES_SEARCHED) return;
    if (name.endsWith('.tmp'))
      await removeIfAbandonedDraft(join(folder, name)).catch(unlessOutOfReach);
  }
}
