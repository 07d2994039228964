import { expect, test } from 'vitest';
import type { Target } from './measure.js';
import { runRounds } from './run-rounds.js';

test('rounds go forwards and backwards, and an entrant stops at its first failure', async () => {
  const entrants = ['a', 'b', 'c'].map((label) => ({ label, module: label }));
  const targets = entrants.map(
    (of): Target => ({ title: '', figure: 'callUs', of, bound: ['under', 9] }),
  );
  let order = '';
  const rows = await runRounds({ entrants, targets }, 3, async ({ label }, round) => {
    order += label;
    if (label === 'b' && round === 1) throw new Error('It broke.');
    return { callUs: round };
  });
  expect(order).toBe('abccbaac');
  expect(rows.map(({ rounds, error }) => error ?? rounds.length)).toEqual([3, 'It broke.', 3]);
});

test('after two rounds, only those go on that may decide a target', async () => {
  const rates = { own: 1, best: 100, close: 85, far: 70, untargeted: 500 };
  const entrants = Object.keys(rates).map((label) => ({ label, module: label }));
  const [of = { label: '', module: '' }, ...others] = entrants;
  const against = others.slice(0, 3);
  const target: Target = { title: '', figure: 'callsPerSecond', of, against, bound: ['over', 1] };
  const rows = await runRounds({ entrants, targets: [target] }, 5, async (entrant) => ({
    callsPerSecond: Object.values(rates)[entrants.indexOf(entrant)],
  }));
  expect(rows.map(({ rounds }) => rounds.length)).toEqual([5, 5, 5, 2, 2]);
});
