import { z } from 'zod';
import type { Rule } from './quota-rule.js';

/** How long the slots of a process that has gone silent stay taken. */
export const LEASE_MS = 15_000;

/** What the store holds for one allowance. */
export const ledgerSchema = z.lazy(() =>
  z.object({
    version: z.literal(1),
    /** The calls left in the bucket at the time `at`. */
    tokens: z.number(),
    at: z.number(),
    holders: z.record(
      z.string(),
      z.object({ slots: z.number(), until: z.number(), waitingSince: z.number().optional() }),
    ),
  }),
);

type Ledger = z.output<typeof ledgerSchema>;

/** The ledger of a limit that this one has replaced, and the rate that it had. */
export interface Inherited {
  ledger: Ledger;
  rate: number | undefined;
}

/** What one process has of an allowance, and what it wants. */
export interface Claim {
  holder: string;
  running: number;
  waiting: number;
  /** The slots that it keeps, those of running calls included. */
  slots: number;
  /** The tokens that it keeps, gives back, and would like to draw ahead of need. */
  tokens: number;
  returned: number;
  batch: number;
}

/** The store's answer to a claim. */
export interface Grant {
  ledger: Ledger;
  /** False when the stored ledger says the same, so that no write is needed. */
  changed: boolean;
  slots: number;
  drawn: number;
  /** Whether some of the waiting calls must go on waiting. */
  short: boolean;
  /** Whether another process waits for a slot. */
  contended: boolean;
  /** When the bucket next has a token, in epoch milliseconds; 0 if it has one now. */
  refillAt: number;
}

/** Settles a claim against the ledger. It is pure, since a store may run it more than once. */
export function settle(
  stored: Ledger | undefined,
  claim: Claim,
  rule: Rule,
  now: number,
  inherited: readonly Inherited[] = [],
): Grant {
  const { rate, windowMs, concurrency = Infinity } = rule;
  const mine = stored?.holders[claim.holder];
  const others = Object.entries(stored?.holders ?? {}).filter(
    ([id, holder]) => id !== claim.holder && holder.until > now,
  );
  const waits = others.flatMap(([, { waitingSince }]) => waitingSince ?? []);
  // One free slot is left for each process that has waited longer, so that none starves.
  const ahead = waits.filter((since) => since < (mine?.waitingSince ?? Infinity)).length;
  const taken = [...others, ...inherited.flatMap(({ ledger }) => Object.entries(ledger.holders))]
    .filter(([, holder]) => holder.until > now)
    .reduce((sum, [, holder]) => sum + holder.slots, 0);
  const room = Math.max(claim.slots, concurrency - taken - ahead) - claim.running;

  let bucket = Infinity;
  if (rate !== undefined) {
    const refill = stored ? (Math.max(0, now - stored.at) * rate) / windowMs : rate;
    bucket = Math.min(rate, (stored?.tokens ?? 0) + refill + claim.returned);
    for (const { ledger, rate: size = 0 } of inherited) {
      const unused = Math.max(0, rate - (size - ledger.tokens));
      bucket = Math.min(bucket, unused + (Math.max(0, now - ledger.at) * rate) / windowMs);
    }
  }
  const admitted = Math.min(claim.waiting, room, claim.tokens + Math.floor(bucket));
  const needed = rate === undefined ? 0 : Math.max(0, admitted - claim.tokens);
  // Drawing ahead saves writes; a tenth at most leaves the last tokens to whoever needs them.
  const drawn = needed > 0 ? Math.max(needed, Math.min(claim.batch, Math.floor(bucket / 10))) : 0;
  const left = rate === undefined ? 0 : bucket - drawn;

  const slots =
    rule.concurrency === undefined ? 0 : Math.max(claim.slots, claim.running + admitted);
  const starved = room < Math.min(claim.waiting, concurrency - claim.running);
  const since = admitted > 0 ? now : (mine?.waitingSince ?? now);
  const waitingSince = starved ? since : undefined;
  const holders = Object.fromEntries(others);
  if (slots > 0 || starved) holders[claim.holder] = { slots, until: now + LEASE_MS, waitingSince };

  const renew = mine !== undefined && mine.until - now < (LEASE_MS * 2) / 3;
  const moved = slots !== (mine?.slots ?? 0) || waitingSince !== mine?.waitingSince;
  return {
    ledger: { version: 1, tokens: left, at: Math.max(now, stored?.at ?? 0), holders },
    changed: renew || moved || drawn > 0 || claim.returned > 0,
    slots,
    drawn,
    short: admitted < claim.waiting,
    contended: waits.length > 0,
    refillAt: rate !== undefined && left < 1 ? now + Math.ceil(((1 - left) * windowMs) / rate) : 0,
  };
}
