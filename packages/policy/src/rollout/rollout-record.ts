import { z } from 'zod';
import type { Side, Spec } from './rollout-spec.js';
import { emptyTally, quantile, tallySchema } from './tally.js';

/** What the store holds for one rollout. */
export const recordSchema = z.lazy(() =>
  z.object({
    version: z.literal(1),
    state: z.enum(['running', 'promoted', 'rolled_back']),
    reason: z.string().optional(),
    /** Rises with each decision by hand, so that what a replica concluded before it is dropped. */
    epoch: z.number(),
    stable: tallySchema,
    candidate: tallySchema,
  }),
);

export type RolloutRecord = z.output<typeof recordSchema>;

export function emptyRecord(epoch = 0): RolloutRecord {
  return { version: 1, state: 'running', epoch, stable: emptyTally(), candidate: emptyTally() };
}

/** What one side of a rollout has done so far, on all replicas. Rates and times need a call. */
export interface RolloutSide {
  /** The extension or tool. */
  name: string;
  /** How many calls have been counted. */
  calls: number;
  /** How many of them failed. */
  failures: number;
  /** From 0 to 1. */
  successRate?: number;
  /** The mean duration of a call. */
  meanMs?: number;
  /** An estimate of the median duration. */
  p50Ms?: number;
  /** An estimate of the 95th percentile of durations. */
  p95Ms?: number;
  /** Failures by kind: an error's code, a declared error's name, or `tool_error`. */
  errors: Record<string, number>;
}

/** Where a rollout stands. */
export interface RolloutStatus {
  /** The name by which it is promoted or rolled back. */
  name: string;
  /** Only while it is `running` are callers divided. */
  state: 'running' | 'promoted' | 'rolled_back';
  /** Why it was rolled back. */
  reason?: string;
  /** The fraction of callers that the candidate gets while the rollout is running. */
  share: number;
  /** The side that served before. */
  stable: RolloutSide;
  /** The side on trial. */
  candidate: RolloutSide;
}

export function statusOf(spec: Spec, record: RolloutRecord): RolloutStatus {
  const describe = (side: Side): RolloutSide => {
    const tally = record[side];
    const { calls, failures } = tally;
    const counts = { name: spec[side], calls, failures, errors: { ...tally.errors } };
    if (calls === 0) return counts;
    return {
      ...counts,
      successRate: 1 - failures / calls,
      meanMs: tally.totalMs / calls,
      p50Ms: quantile(tally, 0.5),
      p95Ms: quantile(tally, 0.95),
    };
  };
  return {
    name: spec.name,
    state: record.state,
    ...(record.reason !== undefined && { reason: record.reason }),
    share: spec.share,
    stable: describe('stable'),
    candidate: describe('candidate'),
  };
}
