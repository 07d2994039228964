import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { RUNTIME_MB } from './protocol.js';

const MB = 2 ** 20;
const MEASURE_RESIDENT_AFTER_MS = 2;

/**
 * Makes the test that a worker runs before each answer. The launcher only samples resident memory,
 * so it misses a call that ends between two samples, and buffers that have not been written to.
 */
export function memoryCheck(limitMb: number): (elapsedMs: number) => boolean {
  const buffers = () => getHeapStatistics().external_memory;
  const maxBuffers = buffers() + limitMb * MB;
  const maxResident = process.memoryUsage.rss() + (limitMb + RUNTIME_MB) * MB;
  let collectAt = maxBuffers / 2;
  let collect: (() => void) | undefined;

  return (elapsedMs) => {
    if (buffers() > collectAt) {
      // V8 knows nothing of the limit, and would let dead buffers pile up past it.
      if (!collect) setFlagsFromString('--expose-gc');
      collect ??= runInNewContext('gc');
      // The second run waits for the sweeping that the first began.
      collect?.();
      collect?.();
      if (buffers() > maxBuffers) return false;
      collectAt = (buffers() + maxBuffers) / 2;
    }
    return elapsedMs < MEASURE_RESIDENT_AFTER_MS || process.memoryUsage.rss() <= maxResident;
  };
}
