import { mkdir, readdir, rename, rm, rmdir, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, tolerate } from '../error-code.js';

const HEARTBEAT_MS = 5_000;
const STALE_MS = 30_000;

/**
 * Runs `work` while no other caller, in any process, holds the lock of this path. It is not
 * re-entrant. The lock of a process that died is taken over.
 */
export async function withFileLock<Result>(
  path: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  // A lock is a folder with one file, named for its holder. Renaming a full folder into place takes
  // it atomically, and removing a dead holder's file by name can never remove a newer holder's.
  const lock = `${path}.lock`;
  const id = crypto.randomUUID();
  const holder = `${process.pid}@${machine()}@${id}`;
  for (let attempt = 1; !(await take(lock, `${lock}.${id}`, holder)); attempt++) {
    while (await isHeld(lock)) await sleep(1 + Math.random() * Math.min(4 * attempt++, 50));
  }
  const heartbeat = setInterval(() => {
    const now = new Date();
    // Only the takeover of a lock rests on this, and `work` must not fail for it.
    utimes(join(lock, holder), now, now).catch(() => clearInterval(heartbeat));
  }, HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    await release(lock, holder);
  }
}

async function take(lock: string, draft: string, holder: string): Promise<boolean> {
  await mkdir(draft, { recursive: true });
  try {
    await writeFile(join(draft, holder), '');
    await rename(draft, lock);
    return true;
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (hasCode(error, 'ENOTEMPTY', 'EEXIST')) return false;
    if (process.platform === 'win32' && hasCode(error, 'EPERM')) return false;
    throw error;
  }
}

async function isHeld(lock: string): Promise<boolean> {
  const [holder] = (await readdir(lock).catch(tolerate('ENOENT'))) ?? [];
  if (holder !== undefined && (await isAlive(lock, holder))) return true;
  await release(lock, holder);
  return false;
}

async function isAlive(lock: string, holder: string): Promise<boolean> {
  const [pid, host] = holder.split('@');
  if (host === machine()) {
    try {
      process.kill(Number(pid), 0);
    } catch (error) {
      if (hasCode(error, 'ESRCH')) return false;
    }
  }
  const file = await stat(join(lock, holder)).catch(tolerate('ENOENT'));
  return file !== undefined && Date.now() - file.mtimeMs < STALE_MS;
}

async function release(lock: string, holder: string | undefined): Promise<void> {
  if (holder !== undefined) await rm(join(lock, holder), { force: true });
  await rmdir(lock).catch(tolerate('ENOENT', 'ENOTEMPTY', 'EEXIST', 'EPERM', 'EBUSY'));
}

function machine(): string {
  return encodeURIComponent(hostname());
}
