import { expect, test } from 'vitest';
import { judge } from './judge.js';
import type { Entrant, Figure, Row, Target } from './measure.js';

const entrant = (label: string): Entrant => ({ label, module: label });
const [ours, quick, slow] = [entrant('ours'), entrant('quick'), entrant('slow')];
const row = (entrant: Entrant, values: number[], figure: Figure = 'callUs'): Row => ({
  entrant,
  rounds: values.map((value) => ({ [figure]: value })),
});
const target: Target = {
  title: '',
  figure: 'callUs',
  of: ours,
  against: [slow, quick],
  bound: ['at most', 1.1],
};

test('a time is compared with the lowest rival, and a rate with the highest', () => {
  const rows = (figure: Figure) => [
    row(ours, [12], figure),
    row(slow, [24], figure),
    row(quick, [10], figure),
  ];
  expect(judge(target, rows('callUs'))).toMatchObject({
    outcome: 'missed',
    against: 'quick',
    value: { median: 1.2 },
  });
  const rate: Target = { ...target, figure: 'callsPerSecond', bound: ['over', 1] };
  expect(judge(rate, rows('callsPerSecond'))).toMatchObject({
    outcome: 'missed',
    value: { median: 0.5 },
  });
});

test('a bound within the interval is marked as close', () => {
  const rival = row(quick, [10, 10, 10, 10, 10, 10]);
  expect(judge(target, [row(ours, [9, 10, 10, 10, 10, 12]), rival])).toMatchObject({
    outcome: 'met',
    close: true,
  });
  expect(judge(target, [row(ours, [9, 10, 10, 10, 10, 10]), rival])).toMatchObject({
    outcome: 'met',
    close: false,
  });
});

test('our failure is a miss, and a missing rival is no win', () => {
  expect(judge(target, [{ ...row(ours, [1]), error: 'no' }, row(quick, [10])]).outcome).toBe(
    'missed',
  );
  expect(judge(target, [row(ours, [1]), { ...row(quick, [10]), error: 'no' }]).outcome).toBe(
    'not measured',
  );
});

test('a count must hold in every round', () => {
  const count: Target = { ...target, against: undefined, bound: ['at most', 1] };
  expect(judge(count, [row(ours, [1, 2, 1])])).toMatchObject({
    outcome: 'missed',
    value: { median: 2 },
  });
});
