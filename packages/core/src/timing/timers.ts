/** A timer that is set for longer than this overflows and fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Calls `fire` after `ms`, or after 24 days if `ms` is longer, and returns what cancels that. With
 * `unref`, the timer does not keep Node running.
 */
export function startTimer(
  ms: number,
  fire: () => void,
  options: { unref?: boolean } = {},
): () => void {
  const timer = setTimeout(fire, Math.min(Math.max(ms, 0), LONGEST_TIMER_MS));
  // A browser's timers are plain numbers.
  if (options.unref) timer.unref?.();
  return () => clearTimeout(timer);
}

/** The wait before retry number `attempt`, counted from 0: it doubles from `firstMs` up to `longestMs`. */
export function backOffMs(attempt: number, firstMs: number, longestMs: number): number {
  return Math.min(firstMs * 2 ** Math.min(attempt, 64), longestMs);
}
