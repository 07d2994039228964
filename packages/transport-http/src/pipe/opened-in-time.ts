import { ToolyardError } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';

const OPENING_MS = 30_000;

/**
 * Runs one attempt at a stream that may stay open and silent for good, and hangs up when it is over.
 * Unless it calls `opened` in time, it is aborted and rejects with `UNAVAILABLE`.
 */
export async function openedInTime<Exchange extends { signal: AbortSignal }, Result>(
  exchange: Exchange,
  attempt: (exchange: Exchange, opened: () => void) => Promise<Result>,
): Promise<Result> {
  exchange.signal.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort();
  let late: ToolyardError | undefined;
  const giveUp = () => {
    const message = `The server did not open its stream within ${OPENING_MS / 1000} s.`;
    late = new ToolyardError('UNAVAILABLE', message);
    abort();
  };
  const opened = startTimer(OPENING_MS, giveUp, { unref: true });
  exchange.signal.addEventListener('abort', abort);
  try {
    return await attempt({ ...exchange, signal: controller.signal }, opened);
  } catch (error) {
    throw late ?? error;
  } finally {
    opened();
    exchange.signal.removeEventListener('abort', abort);
    abort();
  }
}
