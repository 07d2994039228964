const LONGEST_MS = 24 * 60 * 60 * 1000;
/** A proxy and the server behind it may each add the header, and the values are then joined. */
const NUMBERS = /^\d+(\.\d+)?(\s*,\s*\d+(\.\d+)?)*$/;
const TIME_OF_DAY = /\d\d:\d\d:\d\d/;
/** The oldest form of an HTTP date names no zone, and means GMT. */
const ENDS_IN_YEAR = /:\d\d \d{4}$/;

/**
 * How long a response asks its client to wait, in milliseconds and at most a day; `undefined` if it
 * does not say. It reads `Retry-After` as seconds or as a date, and prefers `Retry-After-Ms`.
 */
export function retryAfterMs(headers: Pick<Headers, 'get'>): number | undefined {
  const value = headers.get('retry-after');
  const ms =
    durationOf(headers.get('retry-after-ms'), 1) ??
    durationOf(value, 1000) ??
    untilDate(value, headers.get('date'));
  return ms === undefined ? undefined : Math.min(Math.ceil(ms), LONGEST_MS);
}

function durationOf(value: string | null, unitMs: number): number | undefined {
  if (!value || !NUMBERS.test(value.trim())) return undefined;
  return Math.max(...value.split(',').map(Number)) * unitMs;
}

/** The date is on the server's clock, which may differ from ours. */
function untilDate(value: string | null, serverTime: string | null): number | undefined {
  const due = timeOf(value);
  return due === undefined ? undefined : Math.max(0, due - (timeOf(serverTime) ?? Date.now()));
}

function timeOf(date: string | null): number | undefined {
  // `Date.parse` alone would make a date even of "-1".
  if (!date || !TIME_OF_DAY.test(date)) return undefined;
  const time = Date.parse(ENDS_IN_YEAR.test(date) ? `${date} GMT` : date);
  return Number.isNaN(time) ? undefined : time;
}
