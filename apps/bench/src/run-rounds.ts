import { messageOf } from '@toolyard/core';
import { costOf, type Entrant, type Measure, type Row, type Target } from './measure.js';
import type { Figures } from './trial/job.js';

const ROUNDS_FOR_ALL = 2;
/** A rival that costs more than this many times the best one's cost will not become the best. */
const FAR_BEHIND = 1.25;

/**
 * Gives each entrant one trial a round, forwards and backwards by turns so that no drift favours
 * one. An entrant stops at its first failure, and after two rounds if it can decide no target.
 */
export async function runRounds(
  { entrants, targets }: Pick<Measure, 'entrants' | 'targets'>,
  rounds: number,
  trial: (entrant: Entrant, round: number) => Promise<Figures>,
): Promise<Row[]> {
  const rows = entrants.map((entrant): Row => ({ entrant, rounds: [] }));
  let running = rows;
  for (let round = 0; round < rounds; round++) {
    if (round === ROUNDS_FOR_ALL) {
      const deciding = targets.flatMap((target) => deciders(target, rows));
      running = rows.filter(({ entrant }) => deciding.includes(entrant));
    }
    for (const row of round % 2 === 0 ? running : running.toReversed()) {
      if (row.error !== undefined) continue;
      try {
        row.rounds.push(await trial(row.entrant, round));
      } catch (error) {
        row.error = messageOf(error).replace(/\s+/g, ' ').slice(0, 300);
      }
    }
  }
  return rows;
}

function deciders({ of, against = [], figure }: Target, rows: readonly Row[]): Entrant[] {
  const rivals = rows
    .filter(({ entrant }) => against.includes(entrant))
    .map((row) => ({ entrant: row.entrant, cost: costOf(row, figure) }));
  const best = Math.min(...rivals.map(({ cost }) => cost));
  const close = rivals.filter(({ cost }) => cost <= best * FAR_BEHIND);
  return [of, ...close.map(({ entrant }) => entrant)];
}
