import type { CheckCost } from '../check-cost.js';
import { hasCode } from '../error-code.js';
import { within } from '../time-limit.js';

const LIMIT_MS = { doubtful: 250, large: 1000, linear: 5000, afterTimeout: 50 };
/** For so long after a timeout the limit is short, so that repeating a value does not hold the host. */
const WARY_MS = 60_000;

type Check<Verdict> = (value: unknown) => Verdict;

/**
 * Checks with `thorough`, which finds every problem, where that is affordable. Otherwise it uses the
 * check that `makeHasty` gives, which stops at the first. It throws `TIMEOUT` or `TOO_LARGE`.
 */
export function boundedCheck<Verdict>(
  cost: CheckCost,
  thorough: Check<Verdict>,
  makeHasty: () => Check<Verdict>,
): Check<Verdict> {
  const [thoroughly, hastily] = [waryLimit(), waryLimit()];
  let hasty: Check<Verdict> | undefined;
  // The first run of a large schema includes the engine's own compiling of its code.
  const doubtfulMs = cost.chars > 20_000 ? LIMIT_MS.large : LIMIT_MS.doubtful;
  const largeMs = cost.isLinear ? LIMIT_MS.linear : LIMIT_MS.large;
  return (value) => {
    const weight = cost.weigh(value);
    try {
      if (weight === 'quick') return thorough(value);
      if (weight === 'doubtful') return thoroughly(doubtfulMs, () => thorough(value));
    } catch (error) {
      // Looking for every problem follows each alternative of a recursive schema to its end.
      const mayBeFaster = hasCode(error, 'TIMEOUT') && cost.references > 0;
      if (!mayBeFaster && !hasCode(error, 'TOO_LARGE')) throw error;
    }
    hasty ??= makeHasty();
    const check = hasty;
    return hastily(weight === 'large' ? largeMs : doubtfulMs, () => check(value));
  };
}

function waryLimit() {
  let waryUntil = 0;
  return <Result>(ms: number, work: () => Result): Result => {
    const isWary = Date.now() < waryUntil;
    try {
      return within(isWary ? LIMIT_MS.afterTimeout : ms, work);
    } catch (error) {
      if (!isWary && hasCode(error, 'TIMEOUT')) waryUntil = Date.now() + WARY_MS;
      throw error;
    }
  };
}
