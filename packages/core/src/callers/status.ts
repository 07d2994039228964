import { errorFor } from '../caller-error.js';
import type { ExtensionStatus } from '../contract/index.js';
import type { Core } from '../core.js';
import type { Audience } from '../lifecycle/audience.js';
import { downError } from '../lifecycle/down-errors.js';
import type { Instance } from '../lifecycle/instance.js';
import { allowed } from '../reads/read-guards.js';

/** How each extension is doing for one audience, in config order. Only the host sees refused entries. */
export function statusFor(audience: Audience): ExtensionStatus[] {
  const { registry, caller, conversation } = audience;
  const all = [...registry.supervisors].flatMap(([key, { instance, pool }]) => {
    if (!audience.has(key)) return [];
    // The host has no credentials of a caller's, and the extension is none the worse for that.
    const hasOwn = caller || instance.entry.credentials.length === 0;
    const status = shownTo(audience, (hasOwn && audience.peek(key)) || instance);
    return pool && !caller ? { ...status, instances: pool.places.count } : status;
  });
  return caller || conversation ? all : [...all, ...registry.refused()];
}

/** The same without what guards keep from the caller, by the rule that also decides on logins. */
export async function guardedStatus(core: Core, audience: Audience): Promise<ExtensionStatus[]> {
  const own = core.registry.pools.flatMap((pool) => audience.existing(pool)?.instance ?? []);
  await Promise.all(own.map(({ entry, hooks }) => entry.transport.login && hooks?.beforeUse()));
  const all = statusFor(audience).map((status) => ({ extension: status.name, status }));
  const kept = await allowed(
    core,
    all,
    { kind: 'instructions', caller: audience.caller },
    () => '',
  );
  return kept.map(({ status }) => status);
}

/** An instance's status, with no more of its error than a call would tell. */
export function shownTo({ caller }: Audience, instance: Instance): ExtensionStatus {
  const status = instance.status();
  if (!caller || !status.error) return status;
  const { message } = errorFor(
    caller,
    downError(instance.state, instance.name),
    instance.services.events,
  );
  return { ...status, error: { ...status.error, message } };
}
