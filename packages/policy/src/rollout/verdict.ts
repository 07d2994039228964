import type { Spec } from './rollout-spec.js';
import { quantile, type Tally } from './tally.js';

/** In standard deviations. It is high because the test is made again after every failure. */
const WHOLE_RUN_Z = 3;
/** Higher still, because recent calls give a new chance of bad luck for as long as a rollout runs. */
const RECENT_Z = 5;
/** A smaller difference between medians is within the noise of a busy machine. */
const LEAST_SLOWDOWN_MS = 10;

type Sample = readonly [failures: number, calls: number];

/** Says why the candidate is clearly worse, or gives `undefined` while it is not. */
export function whyWorse(stable: Tally, candidate: Tally, spec: Spec): string | undefined {
  if (candidate.calls < spec.minCalls) return undefined;
  const whole = (side: Tally): Sample => [side.failures, side.calls];
  const recent = (side: Tally): Sample => [side.recentFailures, side.recentCalls];
  for (const [sample, z, calls] of [
    [whole, WHOLE_RUN_Z, 'calls'],
    [recent, RECENT_Z, 'recent calls'],
  ] as const) {
    const [theirs, ours] = [sample(stable), sample(candidate)];
    if (rate(ours) - rate(theirs) > spec.tolerance && deviation(theirs, ours) > z) {
      return `${percent(ours)} of the candidate's ${calls} failed, against ${percent(theirs)}`;
    }
  }
  if (stable.calls < spec.minCalls) {
    // With few callers the stable side may get no calls to compare with.
    const broken = stable.failures === 0 && rate(whole(candidate)) > Math.max(0.5, spec.tolerance);
    return broken ? `${percent(whole(candidate))} of the candidate's calls failed` : undefined;
  }
  if (spec.maxSlowdown === undefined) return undefined;
  const [usualMs = 0, slowMs = 0] = [quantile(stable, 0.5), quantile(candidate, 0.5)];
  return slowMs > usualMs * spec.maxSlowdown && slowMs - usualMs > LEAST_SLOWDOWN_MS
    ? `the candidate's median call took ${Math.round(slowMs)} ms, against ${Math.round(usualMs)} ms`
    : undefined;
}

/** The likelihood-ratio test of two rates against one, which holds up when failures are few. */
function deviation(a: Sample, b: Sample): number {
  const gain = logLikelihood(a) + logLikelihood(b) - logLikelihood([a[0] + b[0], a[1] + b[1]]);
  return Math.sqrt(2 * Math.max(0, gain));
}

function logLikelihood([failures, calls]: Sample): number {
  const term = (count: number) => (count > 0 ? count * Math.log(count / calls) : 0);
  return term(failures) + term(calls - failures);
}

function rate([failures, calls]: Sample): number {
  return calls > 0 ? failures / calls : 0;
}

function percent(sample: Sample): string {
  return `${(100 * rate(sample)).toFixed(1)}%`;
}
