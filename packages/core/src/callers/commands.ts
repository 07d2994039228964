import { errorFor } from '../caller-error.js';
import type { Caller, ListOptions } from '../contract/index.js';
import type { Core } from '../core.js';
import { Audience } from '../lifecycle/audience.js';
import { credentialKey } from '../owners.js';
import { connectionOf } from '../reads/read.js';
import { ToolyardError } from '../toolyard-error.js';

/** Stores or deletes a caller's credential, and replaces those of its instances that use it. */
export async function setCredential(
  { services, registry }: Core,
  name: string,
  value: string | undefined,
  caller: Caller,
): Promise<void> {
  if (!caller || !/^[^{}:]+$/.test(name) || typeof (value ?? '') !== 'string') {
    const message = "Give a credential as in setCredential('CRM_TOKEN', text, { caller }).";
    throw new ToolyardError('INVALID_ARGUMENTS', message);
  }
  const key = credentialKey(name, caller);
  await (value ? services.callerSecrets.set(key, value) : services.callerSecrets.delete(key));
  for (const { credentials, instance } of registry.pools.flatMap((pool) => pool.of(caller))) {
    credentials.expire();
    if (credentials.values.has(name)) await instance.hooks?.beforeUse();
  }
}

/** Restarts the instance that one caller has of an extension with `per`, and no other. */
export async function restartOwn(
  { registry }: Core,
  name: string,
  asker: ListOptions,
): Promise<void> {
  const instance = new Audience(registry, asker).named(name);
  const { owner, key, services, name: extension } = instance;
  if (!owner) {
    const message = `"${extension}" is disabled or shared by all callers, so only the host can restart it.`;
    throw new ToolyardError('FORBIDDEN', message, { extension });
  }
  void registry.connections.closeOwned('was restarted.', owner, key);
  instance.restartPolicy.reset();
  instance.enter({ name: 'restarting' });
  await connectionOf(instance).catch((error) => {
    throw errorFor(asker.caller, error, services.events);
  });
}
