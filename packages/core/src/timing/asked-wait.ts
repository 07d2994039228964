const DEEPEST_CAUSE = 8;

/**
 * How long a server has asked to be left alone, in milliseconds: the `details.retryAfterMs` of this
 * error or of one that caused it.
 */
export function askedWaitMs(error: unknown): number | undefined {
  for (let depth = 0; error && depth < DEEPEST_CAUSE; depth++) {
    const { details, cause } = Object(error);
    if (typeof details?.retryAfterMs === 'number' && details.retryAfterMs >= 0)
      return details.retryAfterMs;
    error = cause;
  }
  return undefined;
}
