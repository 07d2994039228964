import { expect, test } from 'vitest';
import { runRounds } from './run-rounds.js';

test('rounds go forwards and backwards, and an entrant stops at its first failure', async () => {
  const entrants = ['a', 'b', 'c'].map((label) => ({ label, module: label }));
  let order = '';
  const rows = await runRounds(entrants, 3, async ({ label }, round) => {
    order += label;
    if (label === 'b' && round === 1) throw new Error('It broke.');
    return { callUs: round };
  });
  expect(order).toBe('abccbaac');
  expect(rows.map(({ rounds, error }) => error ?? rounds.length)).toEqual([3, 'It broke.', 3]);
});
