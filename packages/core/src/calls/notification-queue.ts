import { Pulse } from '../waiting.js';

/** Bounds what an unread stream holds. Past it, the older half is dropped. */
const MOST_UNREAD = 100_000;

/** Holds one call's notifications until they are read. */
export class NotificationQueue<Item> implements AsyncIterable<Item> {
  readonly #arrival = new Pulse();
  #unread: Item[] = [];
  #ended = false;

  push(item: Item): void {
    if (this.#ended) return;
    if (this.#unread.push(item) > MOST_UNREAD) this.#unread = this.#unread.slice(MOST_UNREAD / 2);
    this.#arrival.fire();
  }

  end(): void {
    this.#ended = true;
    this.#arrival.fire();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Item> {
    try {
      while (this.#unread.length > 0 || !this.#ended) {
        if (this.#unread.length === 0) await this.#arrival.next();
        yield* this.#unread.splice(0);
      }
    } finally {
      this.#ended = true;
    }
  }
}
