import { send } from '../calls/send.js';
import type { CallContext, Caller, RequestOptions } from '../contract/call.js';
import type { Extension } from '../contract/extension.js';
import type { ReadRequest } from '../contract/guard.js';
import type { Connection } from '../lifecycle/connection.js';
import { downError } from '../lifecycle/errors.js';
import type { Instance } from '../lifecycle/instance.js';
import type { Registry } from '../lifecycle/registry.js';
import { isDown } from '../lifecycle/state.js';
import type { Requests } from '../requests/requests.js';
import type { Services } from '../services.js';
import { withTimeout } from '../timing/waits.js';
import { asToolyardError, messageOf, ToolyardError } from '../toolyard-error.js';

/** Whose view is asked for. */
export interface ListOptions {
  /** Whose view it is. Default: the host's. */
  caller?: Caller;
}

/** The extension that has what is to be read, and how to read it. */
export interface Read<Result> {
  owner: Instance;
  read(extension: Extension, call: CallContext): Promise<Result>;
}

/** What resources, prompts and instructions share: asking extensions, and the read guards. */
export class Reader {
  readonly #registry: Registry;
  readonly #requests: Requests;
  readonly #services: Services;

  constructor(registry: Registry, requests: Requests, services: Services) {
    this.#registry = registry;
    this.#requests = requests;
    this.#services = services;
  }

  /** Runs one read under the caller's signal and timeout, which also cover the search for its owner. */
  read<Result>(
    subject: string,
    options: RequestOptions,
    find: () => Promise<Read<Result>>,
  ): Promise<Result> {
    return this.#requests.run(this.#requests.create(subject, options), async (request) => {
      const { owner, read } = await find();
      return send(await connectionOf(owner), request, options.meta, read);
    });
  }

  /** The items of each extension that has the ability. One that fails costs only its own. */
  async gather<Item>(
    ability: 'hasResources' | 'hasPrompts',
    list: (extension: Extension, signal: AbortSignal) => Promise<Item[]> | undefined,
  ): Promise<{ owner: Instance; items: Item[] }[]> {
    const { events, listWaitMs } = this.#services;
    const able = (await this.#listed()).filter((one) => one.list.listing?.[ability]);
    const lists = able
      .filter(({ state }) => !isDown(state))
      .map(async (owner) => {
        try {
          const items = await withTimeout(
            listWaitMs,
            async () => (await connectionOf(owner)).ask(list),
            { error: () => new Error(`no answer in ${listWaitMs / 1000} s`) },
          );
          return { owner, items: [...(items ?? [])] };
        } catch (error) {
          const { name } = owner;
          events.warn(`Extension "${name}" is left out of a list: ${messageOf(error)}`, name);
          return { owner, items: [] };
        }
      });
    return Promise.all(lists);
  }

  async guard(request: ReadRequest): Promise<void> {
    try {
      for (const guard of this.#services.parts.guards) await guard.read?.(request);
    } catch (thrown) {
      const lead = `A guard refused to read from "${request.extension}"`;
      const error = asToolyardError(thrown, 'FORBIDDEN', lead);
      error.extension ??= request.extension;
      throw error;
    }
  }

  /** The items that no guard refuses. */
  async allowed<Item extends { extension: string }>(
    items: Item[],
    kind: ReadRequest['kind'],
    nameOf: (item: Item) => string,
    caller: Caller | undefined,
  ): Promise<Item[]> {
    const kept = items.map(async (item) => {
      try {
        await this.guard({ kind, extension: item.extension, name: nameOf(item), caller });
        return [item];
      } catch (error) {
        const refused = error instanceof ToolyardError && error.code === 'FORBIDDEN';
        if (!refused) this.#services.events.warn(messageOf(error), item.extension);
        return [];
      }
    });
    return (await Promise.all(kept)).flat();
  }

  async instructions(caller?: Caller): Promise<{ extension: string; instructions: string }[]> {
    const all = (await this.#listed()).flatMap(({ name, list: { offered, listing } }) =>
      offered && listing?.instructions
        ? [{ extension: name, instructions: listing.instructions }]
        : [],
    );
    const allowed = await this.allowed(all, 'instructions', () => '', caller);
    for (const item of allowed) {
      const { extension } = item;
      for (const guard of this.#services.parts.guards) {
        item.instructions =
          (await guard.instructions?.(item.instructions, { extension })) ?? item.instructions;
      }
    }
    return allowed;
  }

  async #listed(): Promise<Instance[]> {
    await this.#registry.readiness.allListed();
    return this.#registry.instances();
  }
}

export async function connectionOf(owner: Instance): Promise<Connection> {
  await owner.startOnDemand();
  if (!owner.connection) throw downError(owner.state, owner.name);
  return owner.connection;
}
