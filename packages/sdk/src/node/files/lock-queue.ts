import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { withFileLock } from './file-lock.js';

/** File locks in a private folder, taken in turn, so that one store's callers do not poll. */
export function lockQueue(): <Result>(
  path: string,
  work: () => Promise<Result>,
) => Promise<Result> {
  const last = new Map<string, Promise<unknown>>();
  return async (path, work) => {
    const run = async () => {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      return withFileLock(path, work);
    };
    const turn = last.get(path)?.then(run, run) ?? run();
    last.set(path, turn);
    try {
      return await turn;
    } finally {
      if (last.get(path) === turn) last.delete(path);
    }
  };
}
