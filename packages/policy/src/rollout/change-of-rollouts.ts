import { parseSpec, type RolloutSpec, refuseRival, type Spec, sideKey } from './rollout-spec.js';

/**
 * What to end and then start, so that one config's rollouts become the next one's. Unchanged ones,
 * and those that the host or a plugin started, are left alone. Throws if two would be rivals.
 */
export function changeOfRollouts(
  running: readonly Spec[],
  before: readonly RolloutSpec[],
  after: readonly RolloutSpec[],
): { ending: string[]; starting: Spec[] } {
  const known = new Set(before.map((spec) => JSON.stringify(spec)));
  const starting = after.filter((spec) => !known.has(JSON.stringify(spec))).map(parseSpec);
  const isDropped = ({ name }: Spec) => named(before, name) && !named(after, name);
  // It gives up its stable side first, since another may be about to take that.
  const moves = (spec: Spec) => {
    const next = named(starting, spec.name);
    return next && sideKey(next, 'stable') !== sideKey(spec, 'stable');
  };
  const ending = running.filter((spec) => isDropped(spec) || moves(spec));
  const staying = running.filter((spec) => !ending.includes(spec));
  for (const spec of starting) {
    const side = sideKey(spec, 'stable');
    refuseRival(
      spec,
      [...staying, ...starting].find((other) => sideKey(other, 'stable') === side),
    );
  }
  return { ending: ending.map(({ name }) => name), starting };
}

function named<Item extends { name: string }>(items: readonly Item[], name: string) {
  return items.find((item) => item.name === name);
}
