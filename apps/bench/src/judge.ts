import { costOf, type Row, type Target, valuesOf } from './measure.js';
import { type Estimate, estimate, median, pairRatios } from './statistics.js';

/** How a target fared. It is `not measured` when nothing that it is compared with has figures. */
export interface Verdict {
  target: Target;
  outcome: 'met' | 'missed' | 'not measured';
  value?: Estimate;
  /** The label of the entrant that it was compared with. */
  against?: string;
  /** The bound lies within the interval, so another run may give the other outcome. */
  close?: boolean;
}

/** Holds the median of the pairs' ratios to the bound. A bound on a count holds for every round. */
export function judge(target: Target, rows: readonly Row[]): Verdict {
  const { figure, of, against } = target;
  const own = valuesOf(
    rows.find(({ entrant }) => entrant === of),
    figure,
  );
  if (own.length === 0) return { target, outcome: 'missed' };
  const holds = (value: number) => within(target.bound, value);
  if (!against) {
    const value = { median: own.find((each) => !holds(each)) ?? median(own) };
    return { target, outcome: holds(value.median) ? 'met' : 'missed', value };
  }
  const [best] = rows
    .filter((row) => against.includes(row.entrant) && valuesOf(row, figure).length > 0)
    .sort((a, b) => costOf(a, figure) - costOf(b, figure));
  if (!best) return { target, outcome: 'not measured' };
  const value = estimate(pairRatios(own, valuesOf(best, figure)));
  return {
    target,
    outcome: holds(value.median) ? 'met' : 'missed',
    value,
    against: best.entrant.label,
    close: value.interval && holds(value.interval[0]) !== holds(value.interval[1]),
  };
}

function within([kind, limit]: Target['bound'], value: number): boolean {
  switch (kind) {
    case 'at most':
      return value <= limit;
    case 'under':
      return value < limit;
    case 'at least':
      return value >= limit;
    case 'over':
      return value > limit;
  }
}
