import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimate, median, pairRatios } from './statistics.js';

const upTo = (count: number) => Array.from({ length: count }, (_, index) => count - index);

test('the median sorts by value, and takes the mean of two in the middle', () => {
  expect(median([100, 9, 20])).toBe(20);
  expect(median([4, 1, 100, 2])).toBe(3);
  expect(median([])).toBeNaN();
});

test.each([
  [6, 1, 6],
  [9, 2, 8],
  [20, 6, 15],
  [100, 40, 61],
  [2000, 956, 1045],
])('%i values are bounded by the ranks %i and %i, as the binomial gives', (count, low, high) => {
  expect(estimate(upTo(count)).interval).toEqual([low, high]);
});

test('five values give no interval', () => {
  expect(estimate(upTo(5))).toEqual({ median: 3 });
});

test('the interval holds the true median of a skewed distribution at least 95 times in 100', () => {
  const draws = fc.array(fc.noBias(fc.integer({ min: 0, max: 1e6 })), {
    minLength: 9,
    maxLength: 9,
  });
  const held = fc.sample(draws, { seed: 1, numRuns: 5000 }).filter((values) => {
    const [low = 0, high = 0] = estimate(values.map((value) => value ** 3)).interval ?? [];
    return low <= 5e5 ** 3 && 5e5 ** 3 <= high;
  });
  expect(held.length / 5000).toBeGreaterThanOrEqual(0.95);
  expect(held.length / 5000).toBeLessThan(0.98);
});

test('ratios are taken within a round, so a drift that hits both cancels out', () => {
  expect(pairRatios([2, 20, 200], [1, 10, 100])).toEqual([2, 2, 2]);
  expect(pairRatios([2, 30, 200], [1, 10])).toEqual([2, 3]);
});
