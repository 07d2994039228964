import { z } from 'zod';

const counts = z.record(z.string(), z.number());

/** What one side of a rollout has done. */
export const tallySchema = z.lazy(() =>
  z.object({
    calls: z.number(),
    failures: z.number(),
    /** The same two, scaled down as calls come so that old ones fade. */
    recentCalls: z.number(),
    recentFailures: z.number(),
    errors: counts,
    totalMs: z.number(),
    /** Calls by duration: the key `k` counts those of about 2^(k/4) ms. */
    durations: counts,
  }),
);

export type Tally = z.output<typeof tallySchema>;

const RECENT_CALLS = 300;
const MAX_ERROR_KINDS = 32;

export function emptyTally(): Tally {
  return {
    calls: 0,
    failures: 0,
    recentCalls: 0,
    recentFailures: 0,
    errors: {},
    totalMs: 0,
    durations: {},
  };
}

/** The tally of one call; `error` is its kind of failure, if it failed. */
export function tallyOf(durationMs: number, error: string | undefined): Tally {
  const failures = error === undefined ? 0 : 1;
  return {
    calls: 1,
    failures,
    recentCalls: 1,
    recentFailures: failures,
    errors: error === undefined ? {} : { [error.slice(0, 64)]: 1 },
    totalMs: durationMs,
    durations: { [Math.round(4 * Math.log2(Math.max(durationMs, 0.01)))]: 1 },
  };
}

/** Adds later calls to a tally, in place. */
export function addTally(tally: Tally, later: Tally): void {
  tally.calls += later.calls;
  tally.failures += later.failures;
  tally.totalMs += later.totalMs;
  const room = Math.max(0, RECENT_CALLS - later.recentCalls);
  const fade = tally.recentCalls > room ? room / tally.recentCalls : 1;
  tally.recentCalls = tally.recentCalls * fade + later.recentCalls;
  tally.recentFailures = tally.recentFailures * fade + later.recentFailures;
  for (const [bucket, count] of Object.entries(later.durations)) {
    tally.durations[bucket] = (tally.durations[bucket] ?? 0) + count;
  }
  for (const [kind, count] of Object.entries(later.errors)) {
    // Tools name their own errors, so the names are neither few nor safe as members.
    const fits = !(kind in tally.errors) && Object.keys(tally.errors).length < MAX_ERROR_KINDS;
    const name = fits || Object.hasOwn(tally.errors, kind) ? kind : 'other';
    tally.errors[name] = (tally.errors[name] ?? 0) + count;
  }
}

/** The duration in milliseconds below which this fraction of the calls lie, to within a tenth. */
export function quantile({ durations, calls }: Tally, fraction: number): number | undefined {
  let seen = 0;
  for (const bucket of Object.keys(durations)
    .map(Number)
    .sort((a, b) => a - b)) {
    seen += durations[bucket] ?? 0;
    if (seen >= calls * fraction) return 2 ** (bucket / 4);
  }
  return undefined;
}
