import { statSync } from 'node:fs';
import { messageOf } from '@toolyard/core';

const EVERY_MS = 200;

/**
 * Calls `changed` when one of the files has changed and then rested for one look, so that a save in several
 * writes is read whole. It polls, because editors and Kubernetes replace files rather than write
 * them. Returns the function that stops it.
 */
export function watchFiles(paths: readonly string[], changed: () => void): () => void {
  const lookAtAll = () => paths.map(look).join('\n');
  let reported = lookAtAll();
  let last = reported;
  const timer = setInterval(() => {
    const now = lookAtAll();
    if (now === last && now !== reported) {
      reported = now;
      changed();
    }
    last = now;
  }, EVERY_MS).unref();
  return () => clearInterval(timer);
}

function look(path: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs}`;
  } catch (error) {
    return messageOf(error);
  }
}
