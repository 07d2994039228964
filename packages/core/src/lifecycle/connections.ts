import type { CheckedEntry } from '../config/entry.js';
import type { Services } from '../services.js';
import { Connection, type ConnectionEvents } from './connection.js';

/**
 * Every connection that is opening, serving, draining or closing, by its extension's key. They
 * outlive their instance, so that an extension which is added again can wait for its last run.
 */
export class Connections {
  readonly #all = new Set<Connection>();

  constructor(private readonly services: Services) {}

  create(entry: CheckedEntry, events: ConnectionEvents): Connection {
    const connection = new Connection(entry, this.services, events);
    this.#all.add(connection);
    void connection.gone.then(() => this.#all.delete(connection));
    return connection;
  }

  newestOpen(key: string): Connection | undefined {
    return this.#of(key).findLast(({ signal }) => !signal.aborted);
  }

  /** Resolves when those that are closing are gone, and with them any port or lock that they held. */
  async closed(key: string): Promise<void> {
    await Promise.all(this.#of(key).map(({ signal, gone }) => signal.aborted && gone));
  }

  async drain(key: string): Promise<void> {
    await Promise.all(this.#of(key).map((connection) => connection.drain()));
  }

  /** Closes those of one extension, or of all. `why` ends the sentence "Extension x …". */
  async close(why: string, key?: string): Promise<void> {
    await Promise.all(this.#of(key).map((connection) => connection.close(why)));
  }

  #of(key: string | undefined): Connection[] {
    return [...this.#all].filter(({ entry }) => key === undefined || entry.key === key);
  }
}
