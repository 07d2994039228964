import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Runs the work on each path of a private folder in turn, so that one store's callers do not poll. */
export function writeQueue(): <Result>(
  path: string,
  work: () => Promise<Result>,
) => Promise<Result> {
  const last = new Map<string, Promise<unknown>>();
  return async (path, work) => {
    const run = async () => {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      return work();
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
