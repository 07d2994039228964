import type { EventHub } from '../event-hub.js';
import type { Connection } from '../lifecycle/connection.js';
import type { Supervisor } from '../lifecycle/supervisor.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';
import type { Readers } from './readers.js';

type Unsubscribe = () => Promise<void>;

interface Subscription {
  readonly owner: Supervisor;
  readonly uri: string;
  users: number;
  connection: Connection;
  made: Promise<Unsubscribe>;
}

/** One subscription for each resource however many want it, made again after a restart. */
export class Subscriptions {
  readonly #active = new Set<Subscription>();
  readonly #readers: Readers;
  readonly #events: EventHub;

  constructor(readers: Readers, events: EventHub) {
    this.#readers = readers;
    this.#events = events;
  }

  async add(owner: Supervisor, uri: string): Promise<Unsubscribe> {
    const connection = await this.#readers.connected(owner);
    const subscription = [...this.#active].find(
      (other) => other.owner === owner && other.uri === uri,
    ) ?? { owner, uri, users: 0, connection, made: subscribe(connection, uri) };
    this.#active.add(subscription);
    subscription.users++;
    owner.holds++;
    let released = false;
    const release = async (): Promise<void> => {
      if (released) return;
      released = true;
      owner.holds--;
      if (--subscription.users > 0) return;
      this.#active.delete(subscription);
      // One that was never made, or whose connection is gone, has nothing to undo.
      const [made] = await Promise.allSettled([subscription.made]);
      if (made.status === 'fulfilled' && subscription.connection === owner.connection)
        await made.value();
    };
    try {
      await subscription.made;
    } catch (error) {
      await release();
      throw error;
    }
    return release;
  }

  /** Moves subscriptions to the connections that their extensions have now. */
  renew(): void {
    for (const subscription of this.#active) {
      const { owner, uri } = subscription;
      if (!owner.connection || owner.connection === subscription.connection) continue;
      subscription.connection = owner.connection;
      subscription.made = subscribe(owner.connection, uri);
      subscription.made.catch((error) =>
        this.#events.warn(`The subscription to "${uri}" was lost: ${messageOf(error)}`, owner.name),
      );
    }
  }
}

function subscribe(connection: Connection, uri: string): Promise<Unsubscribe> {
  return connection.bounded((signal) => {
    const resources = connection.extension?.resources;
    if (resources?.subscribe) return resources.subscribe(uri, { signal });
    const extension = connection.plan.config.name;
    throw new ToolyardError('NOT_FOUND', `Extension "${extension}" offers no subscriptions.`, {
      extension,
    });
  });
}
