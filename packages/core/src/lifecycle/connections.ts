import type { CheckedEntry } from '../config/entry.js';
import type { Owner } from '../contract/index.js';
import { ownerKey } from '../owners.js';
import type { Services } from '../services.js';
import { Connection, type ConnectionEvents } from './connection.js';

/**
 * Every connection that is opening, serving, draining or closing, by its extension's key. They
 * outlive their instance, so that an extension which is added again can wait for its last run.
 */
export class Connections {
  /** By the key of their owner, if they have one, so that a start does not look at other owners'. */
  readonly #byOwner = new Map<string | undefined, Set<Connection>>();

  create(entry: CheckedEntry, services: Services, events: ConnectionEvents): Connection {
    const connection = new Connection(entry, services, events);
    const owner = services.owner && ownerKey(services.owner);
    const own = this.#byOwner.get(owner) ?? new Set();
    this.#byOwner.set(owner, own.add(connection));
    void connection.gone.then(() => {
      own.delete(connection);
      if (own.size === 0) this.#byOwner.delete(owner);
    });
    return connection;
  }

  /** How many of one owner there are. */
  count(key: string, owner: Owner): number {
    return this.#ownedBy(owner, key).length;
  }

  newestOpen(key: string): Connection | undefined {
    return this.#ownedBy(undefined, key).findLast(({ signal }) => !signal.aborted);
  }

  /**
   * Resolves when those of this owner that are closing are gone, and with them any port or lock
   * that they held.
   */
  async closed(key: string, owner?: Owner): Promise<void> {
    await Promise.all(this.#ownedBy(owner, key).map(({ signal, gone }) => signal.aborted && gone));
  }

  async drain(key: string): Promise<void> {
    await Promise.all(this.#of(key).map((connection) => connection.drain()));
  }

  /** Closes those of one extension, or of all. `why` ends the sentence "Extension x ...". */
  async close(why: string, key?: string): Promise<void> {
    await Promise.all(this.#of(key).map((connection) => connection.close(why)));
  }

  /** The same for those of one owner. */
  async closeOwned(why: string, owner: Owner, key?: string): Promise<void> {
    await Promise.all(this.#ownedBy(owner, key).map((connection) => connection.close(why)));
  }

  #of(key: string | undefined): Connection[] {
    return [...this.#byOwner.values()].flatMap((own) => withKey(own, key));
  }

  #ownedBy(owner: Owner | undefined, key: string | undefined): Connection[] {
    return withKey(this.#byOwner.get(owner && ownerKey(owner)) ?? [], key);
  }
}

function withKey(connections: Iterable<Connection>, key: string | undefined): Connection[] {
  return [...connections].filter(({ entry }) => key === undefined || entry.key === key);
}
