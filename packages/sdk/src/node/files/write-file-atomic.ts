import { mkdir, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, tolerate } from '../error-code.js';

/**
 * Replaces a file so that a reader, or a crash, meets the old content or the new and never a part.
 * It makes missing folders and writes through a symbolic link. `mode` defaults to the old file's.
 */
export async function writeFileAtomic(
  path: string,
  data: string | Uint8Array,
  options: { mode?: number } = {},
): Promise<void> {
  const target = (await realpath(path).catch(tolerate('ENOENT'))) ?? path;
  const mode = options.mode ?? (await stat(target).catch(tolerate('ENOENT')))?.mode;
  await mkdir(dirname(target), { recursive: true });
  const draft = join(dirname(target), `.${crypto.randomUUID()}.tmp`);
  try {
    const file = await open(draft, 'wx', mode);
    try {
      // The mode given to `open` is narrowed by the umask.
      if (mode !== undefined) await file.chmod(mode & 0o7777);
      await file.writeFile(data);
      await file.datasync();
    } finally {
      await file.close();
    }
    await replace(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

async function replace(draft: string, target: string): Promise<void> {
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
