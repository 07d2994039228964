import { messageOf } from '@toolyard/core';
import type { Entrant, Row } from './measure.js';
import type { Figures } from './trial/job.js';

const SLOW_TRIAL_MS = 4000;
const SLOW_ROUNDS = 2;

/**
 * Gives each entrant one trial a round, forwards and backwards by turns so that no drift favours
 * one. An entrant stops at its first failure. A rival whose trials are all slow stops early.
 */
export async function runRounds(
  entrants: readonly Entrant[],
  rounds: number,
  trial: (entrant: Entrant, round: number) => Promise<Figures>,
): Promise<Row[]> {
  const rows = entrants.map((entrant): Row => ({ entrant, rounds: [] }));
  const slow = new Set(entrants.filter(({ peer, mayFail }) => peer || mayFail));
  for (let round = 0; round < rounds; round++) {
    for (const row of round % 2 === 0 ? rows : rows.toReversed()) {
      if (row.error !== undefined || (round >= SLOW_ROUNDS && slow.has(row.entrant))) continue;
      const start = performance.now();
      try {
        row.rounds.push(await trial(row.entrant, round));
      } catch (error) {
        row.error = messageOf(error).replace(/\s+/g, ' ').slice(0, 300);
      }
      if (performance.now() - start < SLOW_TRIAL_MS) slow.delete(row.entrant);
    }
  }
  return rows;
}
