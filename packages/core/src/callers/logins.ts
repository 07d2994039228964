import { errorFor } from '../caller-error.js';
import { checkEntry } from '../config/entry.js';
import type { Caller, CommonConfig, ConnectContext, WebLogin } from '../contract/index.js';
import type { Core } from '../core.js';
import { Audience } from '../lifecycle/audience.js';
import type { Instance } from '../lifecycle/instance.js';
import { LoginMark } from '../lifecycle/login-mark.js';
import { guardRead } from '../reads/read-guards.js';
import { asToolyardError, messageOf, ToolyardError } from '../toolyard-error.js';
import { PendingLogins } from './pending-logins.js';

const LOGIN_MS = 10 * 60 * 1000;

type Step<Value> = (
  login: WebLogin,
  config: CommonConfig,
  context: ConnectContext,
) => Promise<Value>;

export async function beginLogin(
  core: Core,
  name: string,
  { caller, redirectUri }: { caller?: Caller; redirectUri?: string },
): Promise<{ url: string; expiresAt: number }> {
  const audience = new Audience(core.registry, { caller });
  const instance = await instanceFor(core, audience, name);
  const state = (crypto.randomUUID() + crypto.randomUUID()).replaceAll('-', '');
  const expiresAt = Date.now() + LOGIN_MS;
  return run(audience, instance, async (login, config, context) => {
    const { url, pending } = await login.begin(config, context, { redirectUri, state });
    const logins = new PendingLogins(core.services.callerSecrets, audience.caller);
    await logins.add({ state, extension: instance.name, expiresAt, pending });
    return { url, expiresAt };
  });
}

export async function finishLogin(
  core: Core,
  callback: string | URL,
  caller: Caller | undefined,
): Promise<{ extension: string }> {
  const audience = new Audience(core.registry, { caller });
  const query = new URLSearchParams(/\?([^#]*)/.exec(String(callback))?.[1]);
  const logins = new PendingLogins(core.services.callerSecrets, audience.caller);
  const begun = await logins.take(query.get('state')).catch((error) => {
    throw errorFor(caller, error, core.services.events);
  });
  if (!begun) {
    const message =
      'This login has expired, has been used, or was begun by somebody else. Begin it again.';
    throw new ToolyardError('AUTH_REQUIRED', message);
  }
  const { extension, pending } = begun;
  const instance = await instanceFor(core, audience, extension);
  await run(audience, instance, (login, ...rest) => login.finish(...rest, { pending, query }));
  await useNewLogin(core, instance);
  return { extension };
}

export async function logout(
  core: Core,
  name: string,
  caller: Caller | undefined,
): Promise<{ loggedOut: boolean }> {
  const audience = new Audience(core.registry, { caller });
  const instance = await instanceFor(core, audience, name);
  const loggedOut = await run(audience, instance, (login, ...rest) => login.forget(...rest));
  if (loggedOut) await useNewLogin(core, instance);
  return { loggedOut };
}

/** The instance whose login this caller may change. */
async function instanceFor(core: Core, audience: Audience, name: string): Promise<Instance> {
  const { caller } = audience;
  const instance = audience.named(name);
  const extension = instance.name;
  await guardRead(core, { kind: 'instructions', extension, name: '', caller });
  if (instance.isTemplate) {
    const message = `Extension "${extension}" is disabled or invalid, so nobody can log in to it.`;
    throw new ToolyardError('UNAVAILABLE', message, { extension });
  }
  if (caller && !instance.owner) {
    const message = `All callers share the login of "${extension}", so only the host can change it. For a login of each caller's own, set "per: caller".`;
    throw new ToolyardError('FORBIDDEN', message, { extension });
  }
  return instance;
}

async function run<Value>(
  audience: Audience,
  instance: Instance,
  step: Step<Value>,
): Promise<Value> {
  const { name: extension, entry, services } = instance;
  const { login, type } = entry.transport;
  try {
    if (!login)
      throw new ToolyardError(
        'CONFIG_INVALID',
        `"${extension}" is of type ${type}, which has no login.`,
      );
    if (instance.hooks) await instance.hooks.beforeUse();
    // The step gets the context that a start would have, beside whatever is running.
    const checked = instance.checkedEntry ?? (await checkEntry(instance.entry));
    const connection = audience.registry.connections.create(checked, services, {});
    return await connection.lend((context) => step(login, checked.parsed, context));
  } catch (thrown) {
    const error = asToolyardError(thrown, 'UNAVAILABLE', `The login to "${extension}" failed`);
    error.extension ??= extension;
    throw errorFor(audience.caller, services.redactor.error(error), services.events);
  }
}

/** Replaces whatever runs with the earlier login, which all sessions of an owner share. */
async function useNewLogin(
  { registry, services }: Core,
  { key, name, owner }: Instance,
): Promise<void> {
  const supervisor = registry.supervisors.get(key);
  if (owner) {
    for (const owned of supervisor?.pool?.of(owner) ?? []) owned.renew();
    await new LoginMark(services, owner, key).change().catch((error) => {
      services.events.warn(
        `Other replicas were not told of a change of login: ${messageOf(error)}`,
        name,
      );
    });
  } else if (supervisor && supervisor.instance.state.name !== 'stopped') {
    // How the start ends shows in the status.
    await Promise.allSettled([supervisor.restart()]);
  }
}
