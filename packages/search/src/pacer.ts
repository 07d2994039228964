import { sleep } from '@toolyard/core/timing';

/** Awaited between the steps of long work. Rejects if the work was cancelled. */
export type Pause = () => Promise<void>;

const SLICE_MS = 10;

/** A pause that lets the event loop turn once the work has held it for a while. */
export function pacer(signal: AbortSignal | undefined): Pause {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await sleep(0, signal);
    since = performance.now();
  };
}
