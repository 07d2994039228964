import { errorFor } from '../caller-error.js';
import { attempt } from '../calls/attempt.js';
import type { CallContext, Extension, RequestOptions } from '../contract/index.js';
import type { Core } from '../core.js';
import type { Connection } from '../lifecycle/connection.js';
import { downError } from '../lifecycle/down-errors.js';
import type { Instance } from '../lifecycle/instance.js';
import { isDown } from '../lifecycle/state.js';
import { EXPIRED_WAIT_MS } from '../lists/tool-cache.js';
import { settlesWithin, withTimeout } from '../timing/waits.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';

/** Runs one read as a request, whose signal and timeout also cover the search for its owner. */
export function readFrom<Found extends { owner: Instance }, Result>(
  { requests, services }: Core,
  subject: string,
  options: RequestOptions,
  find: () => Promise<Found>,
  read: (extension: Extension, call: CallContext, found: Found) => Promise<Result>,
): Promise<Result> {
  return requests.run(requests.create(subject, options), async (request) => {
    const found = await find();
    const connection = await connectionOf(found.owner).catch((error) => {
      throw errorFor(options.caller, error, services.events);
    });
    return attempt(connection, request, options.meta, (...sent) => read(...sent, found));
  });
}

/** The items of each extension that has the ability. One that fails costs only its own. */
export async function listFromAll<Item>(
  { registry, services: { events, listWaitMs } }: Core,
  ability: 'hasResources' | 'hasPrompts',
  list: (extension: Extension, signal: AbortSignal) => Promise<Item[]> | undefined,
): Promise<{ owner: Instance; item: Item }[]> {
  await registry.readiness.allListed();
  const error = (): Error => new Error(`no answer in ${listWaitMs / 1000} s`);
  const lists = registry.instances().map(async (owner) => {
    if (!owner.list.listing?.[ability] || isDown(owner.state)) return [];
    try {
      const ask = async () => (await connectionOf(owner)).ask(list);
      const items = (await withTimeout(listWaitMs, ask, { error })) ?? [];
      return [...items].map((item) => ({ owner, item }));
    } catch (thrown) {
      const { name } = owner;
      events.warn(`Extension "${name}" is left out of a list: ${messageOf(thrown)}`, name);
      return [];
    }
  });
  return (await Promise.all(lists)).flat();
}

/** Fetches a list that is kept to route by, if it has expired. A slow one is left to finish later. */
export async function refreshIfExpired(
  { services }: Core,
  list: 'resources' | 'prompts',
  fetch: () => Promise<unknown>,
): Promise<void> {
  if (services.expiredLists.has(list)) await settlesWithin(EXPIRED_WAIT_MS, fetch());
}

export async function connectionOf(owner: Instance): Promise<Connection> {
  await owner.startOnDemand();
  if (!owner.connection) throw downError(owner.state, owner.name);
  return owner.connection;
}

/** Throws the error of a read from an extension that lacks the ability. */
export function lacks(extension: string, what: string): never {
  throw new ToolyardError('NOT_FOUND', `Extension "${extension}" ${what}.`, { extension });
}
