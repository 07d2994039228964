import { ToolyardError } from '../toolyard-error.js';
import { LONGEST_TIMER_MS, startTimer } from './timers.js';

/** Follows `work` until the signal aborts, and then rejects with its reason. The work goes on. */
export function untilAborted<Value>(
  signal: AbortSignal | undefined,
  work: Value | PromiseLike<Value>,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
    const stopListening = (): void => signal?.removeEventListener('abort', abort);
    const working = Promise.resolve(work);
    working.then(stopListening, stopListening);
    working.then(resolve, reject);
  });
}

/** Resolves after `ms`, or rejects with the signal's reason as soon as that aborts. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // A pause judges nothing, so unlike a deadline it need not wait longer for being late.
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, Math.min(Math.max(ms, 0), LONGEST_TIMER_MS));
  });
  await untilAborted(signal, elapsed).finally(() => clearTimeout(timer));
}

/** Waits at most `ms` for `work` to resolve or reject, and says whether it did. The work goes on. */
export function settlesWithin(ms: number, work: PromiseLike<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = startTimer(ms, () => resolve(false));
    const settled = (): void => {
      cancel();
      resolve(true);
    };
    work.then(settled, settled);
  });
}

/**
 * Runs `work` under a signal that aborts after `ms`, or with the given `signal`, and rejects at that
 * moment even if the work ignores it. `error` makes the reason of a timeout; by default it is `TIMEOUT`.
 */
export async function withTimeout<Value>(
  ms: number,
  work: (signal: AbortSignal) => Value | PromiseLike<Value>,
  options: { signal?: AbortSignal | undefined; error?: () => Error } = {},
): Promise<Value> {
  const { signal, error } = options;
  signal?.throwIfAborted();
  const controller = new AbortController();
  const cancel = startTimer(ms, () =>
    controller.abort(
      error?.() ?? new ToolyardError('TIMEOUT', `It gave no answer for ${ms / 1000} s.`),
    ),
  );
  const either = signal ? AbortSignal.any([controller.signal, signal]) : controller.signal;
  try {
    return await untilAborted(either, work(either));
  } finally {
    cancel();
  }
}
