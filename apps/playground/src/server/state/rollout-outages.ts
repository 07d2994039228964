import { extensionKey } from '@toolyard/core';
import type { RolloutStatus } from '@toolyard/policy';
import type { Outage, RolloutRow } from '../protocol.js';
import type { Yard } from '../wiring/assemble.js';

/** The sides of a rollout that answer no call now. A rollout's own status does not know of them. */
export function outagesOf(yard: Yard, rollout: RolloutStatus): RolloutRow['outages'] {
  const stable = outageOf(yard, rollout.stable.name);
  // Both versions of a plugin run in one extension, and the host ends the trial of one that is gone.
  const isOfPlugin = yard.plugins?.status().plugins.some((it) => it.rollout?.name === rollout.name);
  return { stable, candidate: isOfPlugin ? stable : outageOf(yard, rollout.candidate.name) };
}

/** `side` is the name of an extension or of a tool. */
function outageOf({ manager, knownTools }: Yard, side: string): Outage | undefined {
  const key = extensionKey(knownTools().get(side)?.extension ?? side);
  const status = manager.status().find(({ name }) => extensionKey(name) === key);
  if (!status) return 'missing';
  if (status.state === 'stopped') return 'disabled';
  // One owner's instance says nothing of the others.
  return status.error && !status.owner ? 'down' : undefined;
}
