import type { Listing } from '../catalog/listing.js';
import type { Caller } from '../contract/call.js';
import type { Extension } from '../contract/extension.js';
import type { ReadRequest } from '../contract/guard.js';
import type { Connection } from '../lifecycle/connection.js';
import type { Registry } from '../lifecycle/registry.js';
import type { Supervisor } from '../lifecycle/supervisor.js';
import type { Services } from '../services.js';
import { asToolyardError, messageOf, ToolyardError } from '../toolyard-error.js';
import { settlesWithin } from '../waiting.js';

/** Whose view is asked for. */
export interface ListOptions {
  /** Whose view it is. Default: the host's. */
  caller?: Caller;
}

/** What resources, prompts and instructions share: asking every extension, and the read guards. */
export class Readers {
  readonly #registry: Registry;
  readonly #services: Services;

  constructor(registry: Registry, services: Services) {
    this.#registry = registry;
    this.#services = services;
  }

  /** The items of each extension that has the ability. One that fails costs only its own. */
  async gather<Item>(
    ability: keyof Listing & `has${string}`,
    list: (extension: Extension, signal: AbortSignal) => Promise<Item[]> | undefined,
  ): Promise<{ owner: Supervisor; items: Item[] }[]> {
    const { events, listWaitMs } = this.#services;
    await this.#registry.listed();
    const able = [...this.#registry.supervisors.values()].filter(
      (owner) => owner.listing?.[ability] && !owner.down,
    );
    const lists = able.map(async (owner) => {
      const fetching = this.connected(owner).then((connection) =>
        connection.bounded(
          async (signal) =>
            (connection.extension && (await list(connection.extension, signal))) ?? [],
        ),
      );
      try {
        if (!(await settlesWithin(listWaitMs, fetching)))
          throw new Error(`no answer in ${listWaitMs / 1000} s`);
        return { owner, items: [...(await fetching)] };
      } catch (error) {
        events.warn(
          `Extension "${owner.name}" is left out of a list: ${messageOf(error)}`,
          owner.name,
        );
        return { owner, items: [] };
      }
    });
    return Promise.all(lists);
  }

  async connected(owner: Supervisor): Promise<Connection> {
    await owner.wake();
    if (!owner.connection) throw owner.unavailable();
    return owner.connection;
  }

  async guard(request: ReadRequest): Promise<void> {
    try {
      for (const guard of this.#services.guards) await guard.read?.(request);
    } catch (thrown) {
      const error = asToolyardError(
        thrown,
        'FORBIDDEN',
        `A guard refused to read from "${request.extension}"`,
      );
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
    const verdicts = await Promise.allSettled(
      items.map((item) =>
        this.guard({ kind, extension: item.extension, name: nameOf(item), caller }),
      ),
    );
    return items.filter((item, index) => {
      const verdict = verdicts[index];
      if (verdict?.status !== 'rejected') return true;
      const refused =
        verdict.reason instanceof ToolyardError && verdict.reason.code === 'FORBIDDEN';
      if (!refused) this.#services.events.warn(messageOf(verdict.reason), item.extension);
      return false;
    });
  }

  async instructions({
    caller,
  }: ListOptions): Promise<{ extension: string; instructions: string }[]> {
    await this.#registry.listed();
    const all = [...this.#registry.supervisors.values()].flatMap(({ name, offered, listing }) =>
      offered && listing?.instructions
        ? [{ extension: name, instructions: listing.instructions }]
        : [],
    );
    const allowed = await this.allowed(all, 'instructions', () => '', caller);
    for (const item of allowed) {
      for (const guard of this.#services.guards) {
        item.instructions =
          (await guard.instructions?.(item.instructions, { extension: item.extension })) ??
          item.instructions;
      }
    }
    return allowed;
  }
}
