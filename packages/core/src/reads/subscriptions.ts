import { errorFor } from '../caller-error.js';
import type { Caller } from '../contract/index.js';
import type { EventHub } from '../event-hub.js';
import type { Connection } from '../lifecycle/connection.js';
import type { Instance } from '../lifecycle/instance.js';
import { callerKey, ownerKey } from '../owners.js';
import { messageOf } from '../toolyard-error.js';
import { connectionOf, lacks } from './read.js';

type Unsubscribe = () => Promise<void>;

/** A subscription on one connection, which it holds until `release`. */
interface Link {
  readonly connection: Connection;
  readonly made: Promise<Unsubscribe>;
  release(): void;
}

/** One subscription for each resource however many want it, made again after a restart. */
export class Subscriptions {
  readonly #active = new Map<
    string,
    { instance: Instance; uri: string; users: number; link: Link }
  >();
  /** What each caller has subscribed to. */
  readonly #byCaller = new Map<string, Set<{ extension: string; uri: string }>>();

  constructor(events: EventHub) {
    events.on('status', () => this.#followConnections());
  }

  async add(instance: Instance, uri: string, caller: Caller | undefined): Promise<Unsubscribe> {
    const { redactor, events } = instance.services;
    const fail = (error: unknown): never => {
      throw errorFor(caller, redactor.error(error), events);
    };
    const unsubscribe = await this.#add(instance, uri, callerKey(caller)).catch(fail);
    return Object.assign(() => unsubscribe().catch(fail), { extension: instance.name });
  }

  /** Whether the caller has subscribed to this resource of an extension, or to one that it is part of. */
  has(caller: Caller | undefined, extension: string, updated: string): boolean {
    const own = this.#byCaller.get(callerKey(caller)) ?? [];
    return [...own].some((one) => one.extension === extension && updated.startsWith(one.uri));
  }

  async #add(instance: Instance, uri: string, user: string): Promise<Unsubscribe> {
    const connection = await connectionOf(instance);
    const key = `${instance.key} ${instance.owner && ownerKey(instance.owner)} ${uri}`;
    const known = this.#active.get(key);
    // An extension that was removed and added again has the same key.
    const subscription =
      known?.instance === instance
        ? known
        : { instance, uri, users: 0, link: subscribe(connection, uri) };
    this.#active.set(key, subscription);
    subscription.users++;
    const wish = { extension: instance.name, uri };
    const own = this.#byCaller.get(user) ?? new Set();
    this.#byCaller.set(user, own.add(wish));
    let ended = false;
    const unsubscribe = async (): Promise<void> => {
      if (ended) return;
      ended = true;
      own.delete(wish);
      if (own.size === 0) this.#byCaller.delete(user);
      if (--subscription.users > 0) return;
      if (this.#active.get(key) === subscription) this.#active.delete(key);
      const { link } = subscription;
      link.release();
      // One that was never made, or whose connection is gone, has nothing to undo.
      const [made] = await Promise.allSettled([link.made]);
      if (made.status === 'fulfilled' && link.connection === instance.connection)
        await made.value();
    };
    try {
      await subscription.link.made;
    } catch (error) {
      await unsubscribe();
      throw error;
    }
    return unsubscribe;
  }

  #followConnections(): void {
    for (const subscription of this.#active.values()) {
      const { instance, uri, link } = subscription;
      if (instance.connection === link.connection) continue;
      link.release();
      // An instance that was renewed would otherwise wait for a call.
      if (instance.owner && instance.state.name === 'idle') void instance.startOnDemand();
      if (!instance.connection) continue;
      subscription.link = subscribe(instance.connection, uri);
      subscription.link.made.catch((error) =>
        instance.services.events.warn(
          `The subscription to "${uri}" was lost: ${messageOf(error)}`,
          instance.name,
        ),
      );
    }
  }
}

function subscribe(connection: Connection, uri: string): Link {
  const { name } = connection.entry.config;
  const made = connection.ask(({ resources }, signal) =>
    resources?.subscribe
      ? resources.subscribe(uri, { signal })
      : lacks(name, 'offers no subscriptions'),
  );
  return { connection, made, release: connection.hold() };
}
