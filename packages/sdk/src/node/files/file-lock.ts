import { stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { tolerate } from '../../error-code.js';
import { acquire } from './acquire.js';
import { FENCED, release } from './lock-folder.js';
import { writerName } from './writer-name.js';

const HEARTBEAT_MS = 5_000;

/** A lock that was taken, and that is lost if its holder is silent for too long. */
export interface Lease {
  /** The holder's file. Whoever takes the lock over removes it first. */
  readonly file: string;
  isHeld(): Promise<boolean>;
}

/**
 * Runs `work` while no other caller, in any process, holds the lock of this path. It is not
 * re-entrant. The lock of a process that died is taken over. To change a file, use `updateFile`,
 * which is also safe if the lock is lost. `signal` ends the wait for it, and not the work.
 */
export function withFileLock<Result>(
  path: string,
  work: () => Result | Promise<Result>,
  { signal }: { signal?: AbortSignal } = {},
): Promise<Result> {
  return holding(path, writerName(), () => work(), signal);
}

/** Like `withFileLock`, for work that commits nothing without its lease. It may lose the lock. */
export function withLease<Result>(
  path: string,
  work: (lease: Lease) => Promise<Result>,
): Promise<Result> {
  return holding(path, writerName() + FENCED, work);
}

async function holding<Result>(
  path: string,
  holder: string,
  work: (lease: Lease) => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const lock = `${path}.lock`;
  await acquire(lock, holder, signal);
  const file = join(lock, holder);
  const heartbeat = setInterval(() => {
    const now = new Date();
    // Only the takeover of a lock rests on this, and `work` must not fail for it.
    utimes(file, now, now).catch(() => undefined);
  }, HEARTBEAT_MS).unref();
  const isHeld = async () => (await stat(file).catch(tolerate('ENOENT'))) !== undefined;
  try {
    return await work({ file, isHeld });
  } finally {
    clearInterval(heartbeat);
    await release(lock, [holder]);
  }
}
