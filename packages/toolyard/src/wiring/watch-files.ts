import { statSync } from 'node:fs';
import { messageOf } from '@toolyard/core';

const EVERY_MS = 200;

/**
 * Calls `changed` when one of the files has changed and then rested for one look, so that a save in several
 * writes is read whole. It polls, because editors and Kubernetes replace files rather than write
 * them. `asRead` is their signature from before they were read. Returns the function that stops it.
 */
export function watchFiles(
  paths: readonly string[],
  asRead: string,
  changed: () => void,
): () => void {
  let reported = asRead;
  let last = reported;
  const timer = setInterval(() => {
    const now = signatureOf(paths);
    if (now === last && now !== reported) {
      reported = now;
      changed();
    }
    last = now;
  }, EVERY_MS).unref();
  return () => clearInterval(timer);
}

/** A text that changes whenever one of the files does. */
export function signatureOf(paths: readonly string[]): string {
  return paths.map((path) => `${look(path)}\n`).join('');
}

function look(path: string): string {
  try {
    // Without `bigint`, a look at a pipe makes Node resolve the links of imports wrongly.
    const { ino, size, mtimeNs } = statSync(path, { bigint: true });
    return `${ino} ${size} ${mtimeNs}`;
  } catch (error) {
    return messageOf(error);
  }
}
