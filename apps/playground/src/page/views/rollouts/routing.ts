import type { Outage, RolloutRow } from '../../../server/protocol.js';
import { percent } from '../../parts/format.js';

const WHY: Record<Outage, string> = {
  missing: 'was removed or never added',
  disabled: 'is disabled',
  down: 'is down',
};

/** Says who gets the callers now. That is the rollout's share only while both sides can answer. */
export function describeRouting({ state, share, outages }: RolloutRow): string {
  const routed = { running: share, promoted: 1, rolled_back: 0 }[state];
  const stable = outages.stable && `The stable side ${WHY[outages.stable]}`;
  const candidate = outages.candidate && `The candidate ${WHY[outages.candidate]}`;
  if (stable && candidate) return `${stable}. ${candidate}. No caller is served.`;
  if (candidate) return `${candidate}, so the stable side gets all callers.`;
  const gets = `The candidate gets ${percent(routed)} of callers`;
  if (!stable) return `${gets}.`;
  // A call to an extension that is known reaches the rollout, even if it cannot be answered there.
  if (outages.stable !== 'missing')
    return `${stable}. ${gets}${routed < 1 ? ', and the calls of the others fail' : ''}.`;
  return state === 'promoted'
    ? `${stable}, so the candidate's tools are listed under their own names.`
    : `${stable}, so no caller is served. Promote the candidate to list its tools.`;
}
