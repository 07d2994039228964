import { Condition } from '../waiting.js';

/** Bounds what an unread stream holds. Past it, the older half is dropped. */
const MOST_UNREAD = 100_000;

/** Holds one call's notifications until they are read. */
export class NotificationQueue<Item> implements AsyncIterable<Item> {
  readonly #arrival = new Condition();
  #unread: Item[] = [];
  #ended = false;

  push(item: Item): void {
    if (this.#ended) return;
    if (this.#unread.push(item) > MOST_UNREAD) this.#unread = this.#unread.slice(MOST_UNREAD / 2);
    this.#arrival.notify();
  }

  end(): void {
    this.#ended = true;
    this.#arrival.notify();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Item> {
    try {
      while (this.#unread.length > 0 || !this.#ended) {
        await this.#arrival.until(() => this.#unread.length > 0 || this.#ended);
        yield* this.#unread.splice(0);
      }
    } finally {
      this.#ended = true;
    }
  }
}
