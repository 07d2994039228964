import type { ProcessExit } from '@toolyard/core';
import type { Output } from './channel.js';

const TAIL_LENGTH = 4000;
const SOMETHING_MISSING =
  /network|offline|ENOTCACHED|EAI_AGAIN|ENOTFOUND|ENETUNREACH|dns|name resolution|resolve host|No module named|Cannot find (module|package)|not found/i;

/**
 * Watches a contained process's stderr. The function that it gives adds a last line there if the
 * process seems to have failed for want of something that the container does not have.
 */
export function failureHint(
  stderr: Output,
  cmd: string,
  hasNetwork: boolean,
): (exit: ProcessExit) => void {
  let tail = '';
  stderr.watch((chunk) => {
    tail = (tail + Buffer.from(chunk.subarray(-TAIL_LENGTH)).toString()).slice(-TAIL_LENGTH);
  });
  return ({ code }: ProcessExit): void => {
    const hints = [
      code === 127 &&
        `"${cmd}", or a program that it runs, is not in the container: add it to the image.`,
      code &&
        !hasNetwork &&
        SOMETHING_MISSING.test(tail) &&
        'The container has no network: dependencies must be in the image, or set `network: true` under `container`.',
    ].filter(Boolean);
    if (hints.length > 0) stderr.push(Buffer.from(`\n${hints.join(' ')}\n`));
  };
}
