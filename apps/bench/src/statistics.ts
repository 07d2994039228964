/** A median, and the bounds that hold the true one with a confidence of at least 95%. */
export interface Estimate {
  median: number;
  /** Absent for fewer than six values, where no bounds reach that confidence. */
  interval?: readonly [low: number, high: number];
}

/** The middle value, or the mean of the middle two. NaN for no values. */
export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return (
    ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
  );
}

/** The median with the sign test's interval, which assumes nothing of the distribution. */
export function estimate(values: readonly number[]): Estimate {
  const sorted = values.toSorted((a, b) => a - b);
  const rank = boundingRank(sorted.length);
  const low = sorted[rank - 1];
  const high = sorted[sorted.length - rank];
  if (low === undefined || high === undefined) return { median: median(sorted) };
  return { median: median(sorted), interval: [low, high] };
}

/** Each round's value divided by the other's of the same round, for the rounds that both ran. */
export function pairRatios(values: readonly number[], others: readonly number[]): number[] {
  return values.flatMap((value, round) => {
    const other = others[round];
    return other === undefined ? [] : [value / other];
  });
}

/** The largest k for which fewer than k of `count` values lie below the median at most 2.5% of the time. */
function boundingRank(count: number): number {
  let logChance = count * Math.log(0.5);
  let tail = Math.exp(logChance);
  let rank = 0;
  while (tail <= 0.025) {
    rank++;
    logChance += Math.log((count - rank + 1) / rank);
    tail += Math.exp(logChance);
  }
  return rank;
}
