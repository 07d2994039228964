import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasCode, writerHasEnded, writerName } from '@toolyard/sdk/node';
import { digest, namesIn } from './install-record.js';

// Two kinds of small files tell pruning what is in use: `.running/INSTALL@WRITER` while a server
// runs, and `INSTALL/locks/ID` with the path of each lock file for which it has been started.

const RUNNING = '.running';
const LOCKS = 'locks';

/** Says that this process runs the install, which need not exist yet. Returns what takes that back. */
export function markRunning(root: string, name: string): () => void {
  const file = join(root, RUNNING, `${name}@${writerName()}`);
  const isMarked = writeNote(file, '');
  return () => {
    if (isMarked) rmSync(file, { force: true });
  };
}

/** Whether some process runs the install. One on another machine counts until it says otherwise. */
export function isRunning(root: string, name: string): boolean {
  return namesIn(join(root, RUNNING)).some(
    (mark) => mark.startsWith(`${name}@`) && !writerHasEnded(writerOf(mark)),
  );
}

/** Removes the marks of hosts that were killed. */
export function sweepMarks(root: string): void {
  for (const mark of namesIn(join(root, RUNNING)))
    if (writerHasEnded(writerOf(mark))) rmSync(join(root, RUNNING, mark), { force: true });
}

/** Notes that the install in this folder is being started for a lock file. */
export function noteLock(folder: string, lockPath: string): void {
  writeNote(join(folder, LOCKS, digest(lockPath, 16)), lockPath);
}

/** The lock files for which the install in this folder has been started, each with the last time. */
export function notedLocks(folder: string): { path: string; usedAt: number }[] {
  return namesIn(join(folder, LOCKS)).map((name) => {
    const file = join(folder, LOCKS, name);
    return { path: readFileSync(file, 'utf8'), usedAt: statSync(file).mtimeMs };
  });
}

/** Says whether it could write. What is installed also starts from a home that is read-only or full. */
export function writeNote(file: string, text: string): boolean {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, text);
    return true;
  } catch (error) {
    if (hasCode(error, 'EROFS', 'EACCES', 'EPERM', 'ENOSPC', 'EDQUOT')) return false;
    throw error;
  }
}

function writerOf(mark: string): string {
  return mark.slice(mark.indexOf('@') + 1);
}
