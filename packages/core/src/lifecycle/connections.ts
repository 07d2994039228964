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
  /** Each with the key of its owner, if it has one. */
  readonly #all = new Map<Connection, string | undefined>();

  create(entry: CheckedEntry, services: Services, events: ConnectionEvents): Connection {
    const connection = new Connection(entry, services, events);
    this.#all.set(connection, services.owner && ownerKey(services.owner));
    void connection.gone.then(() => this.#all.delete(connection));
    return connection;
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

  /** Closes those of one extension, or of all. `why` ends the sentence "Extension x …". */
  async close(why: string, key?: string): Promise<void> {
    await Promise.all(this.#of(key).map((connection) => connection.close(why)));
  }

  /** The same for those of one owner. */
  async closeOwned(why: string, owner: Owner, key?: string): Promise<void> {
    await Promise.all(this.#ownedBy(owner, key).map((connection) => connection.close(why)));
  }

  #of(key: string | undefined): Connection[] {
    return [...this.#all.keys()].filter(({ entry }) => key === undefined || entry.key === key);
  }

  #ownedBy(owner: Owner | undefined, key: string | undefined): Connection[] {
    const wanted = owner && ownerKey(owner);
    return this.#of(key).filter((connection) => this.#all.get(connection) === wanted);
  }
}
