import { errorFor } from '../caller-error.js';
import { attempt } from '../calls/attempt.js';
import type { CallContext, Extension, RequestOptions } from '../contract/index.js';
import type { Core } from '../core.js';
import { Audience } from '../lifecycle/audience.js';
import type { Connection } from '../lifecycle/connection.js';
import { downError } from '../lifecycle/down-errors.js';
import type { Instance } from '../lifecycle/instance.js';
import { routeTo } from '../requests/route-to.js';
import { ToolyardError } from '../toolyard-error.js';

/** Runs one read as a request, whose signal and timeout also cover the search for its owner. */
export function readFrom<Found extends { instance: Instance }, Result>(
  { requests, registry }: Core,
  subject: string,
  options: RequestOptions,
  find: (audience: Audience) => Promise<Found>,
  read: (extension: Extension, call: CallContext, found: Found) => Promise<Result>,
): Promise<Result> {
  return requests.run(requests.create(subject, options), async (request) => {
    const found = await find(new Audience(registry, options));
    const { name, services } = found.instance;
    routeTo(request, name, services);
    const connection = await connectionOf(found.instance).catch((error) => {
      throw errorFor(options.caller, error, services.events);
    });
    return attempt(connection, request, options.meta, (...sent) => read(...sent, found));
  });
}

export async function connectionOf(instance: Instance): Promise<Connection> {
  if (instance.hooks) await instance.hooks.beforeUse();
  await instance.startOnDemand();
  if (!instance.connection) throw downError(instance.state, instance.name);
  return instance.connection;
}

/** Throws the error of a read from an extension that lacks the ability. */
export function lacks(extension: string, what: string): never {
  throw new ToolyardError('NOT_FOUND', `Extension "${extension}" ${what}.`, { extension });
}
