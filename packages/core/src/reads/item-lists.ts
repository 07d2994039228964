import type { Extension } from '../contract/index.js';
import type { Audience } from '../lifecycle/audience.js';
import type { Instance } from '../lifecycle/instance.js';
import { isDown } from '../lifecycle/state.js';
import { EXPIRED_WAIT_MS } from '../lists/tool-cache.js';
import type { Services } from '../services.js';
import { settlesWithin, withTimeout } from '../timing/waits.js';
import { messageOf } from '../toolyard-error.js';
import { connectionOf } from './read.js';

type List<Item> = (extension: Extension, signal: AbortSignal) => Promise<Item[]> | undefined;

/** An item, and the instance that listed it. */
export type Listed<Item> = { instance: Instance; item: Item };

/** Fetches resources, templates or prompts, and keeps each instance's last list to route by until it changes. */
export class ItemLists<Item> {
  /** By the owner of an instance, which its events name, or else by the instance. */
  #last = new WeakMap<object, Listed<Item>[]>();

  constructor(
    private readonly services: Services,
    private readonly kind: 'resources' | 'prompts',
    private readonly list: List<Item>,
  ) {
    const forget = ({ owner, uri }: { owner?: object; uri?: string }): void => {
      if (uri !== undefined) return;
      if (owner) this.#last.delete(owner);
      else this.#last = new WeakMap();
    };
    services.events.on('status', forget);
    services.events.on(kind, forget);
  }

  /** The items of each extension that has the ability. One that fails costs only its own. */
  async fetch(audience: Audience): Promise<Listed<Item>[]> {
    await audience.allListed();
    const instances = this.#able(audience);
    const lists = await Promise.all(instances.map((instance) => this.#fetchFrom(instance)));
    for (const [index, instance] of instances.entries())
      this.#last.set(instance.owner ?? instance, lists[index] ?? []);
    return lists.flat();
  }

  /** The items as they were last fetched. There are none unless every extension's are known. */
  last(audience: Audience): Listed<Item>[] {
    const lists = this.#able(audience).map((one) => this.#last.get(one.owner ?? one));
    return lists.includes(undefined) ? [] : lists.flatMap((list) => list ?? []);
  }

  /** Runs `fetch` if a list has outlived the time that its extension gave. A slow one is left to finish. */
  async refreshIfExpired(audience: Audience, fetch: () => Promise<unknown>): Promise<void> {
    const expired = audience.instances().some((one) => one.connection?.expiredLists.has(this.kind));
    if (expired) await settlesWithin(EXPIRED_WAIT_MS, fetch());
  }

  /** Notes that all lists of this kind are being fetched. */
  markFresh(audience: Audience): void {
    for (const { connection } of audience.instances()) connection?.expiredLists.delete(this.kind);
  }

  #able(audience: Audience): Instance[] {
    const ability = this.kind === 'prompts' ? 'hasPrompts' : 'hasResources';
    return audience
      .instances()
      .filter(({ list, state }) => list.listing?.[ability] && !isDown(state));
  }

  async #fetchFrom(instance: Instance): Promise<Listed<Item>[]> {
    const { listWaitMs } = this.services;
    const error = (): Error => new Error(`no answer in ${listWaitMs / 1000} s`);
    try {
      const ask = async () => (await connectionOf(instance)).ask(this.list);
      const items = (await withTimeout(listWaitMs, ask, { error })) ?? [];
      return [...items].map((item) => ({ instance, item }));
    } catch (thrown) {
      const { name, services } = instance;
      services.events.warn(`Extension "${name}" is left out of a list: ${messageOf(thrown)}`, name);
      return [];
    }
  }
}
