/** A timer that is set for longer than this overflows and fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A timer that is later than this shows that the host was suspended or busy. */
const LATE_MS = 2;
const LONGEST_CATCH_UP_MS = 1000;

/**
 * Calls `fire` after `ms`, or after 24 days if `ms` is longer, and returns what cancels that. With
 * `unref`, the timer does not keep Node running. A timer that comes late first leaves as long again,
 * up to a second, for input that has waited too: it may be the answer that makes a timeout needless.
 */
export function startTimer(
  ms: number,
  fire: () => void,
  options: { unref?: boolean } = {},
): () => void {
  const waitMs = Math.min(ms, LONGEST_TIMER_MS);
  const dueAt = performance.now() + waitMs;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (forMs: number, then: () => void): void => {
    timer = setTimeout(then, forMs);
    // A browser's timers are plain numbers.
    if (options.unref) timer.unref?.();
  };
  // Node may run timer after timer without reading, but it reads before it runs an immediate.
  const afterReading = (): unknown =>
    (globalThis.setImmediate ?? setTimeout)(() => timer !== undefined && fire());
  wait(Math.max(waitMs, 0), () => {
    const lateMs = performance.now() - dueAt;
    if (lateMs <= LATE_MS) fire();
    else wait(Math.min(lateMs, LONGEST_CATCH_UP_MS), afterReading);
  });
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}

/** The wait before retry number `attempt`, counted from 0: it doubles from `firstMs` up to `longestMs`. */
export function backOffMs(attempt: number, firstMs: number, longestMs: number): number {
  return Math.min(firstMs * 2 ** Math.min(attempt, 64), longestMs);
}
