import type { Masker } from '../secrets/masker.js';
import { Conversation } from './conversation.js';

const MOST_KEPT = 50;

/** A conversation for the host and for each caller. The one that no page has shown for longest makes room. */
export class Conversations {
  readonly #byKey = new Map<string, Conversation>();

  constructor(private readonly masker: Masker) {}

  of(key: string): Conversation {
    const conversation = this.#byKey.get(key) ?? new Conversation(this.masker);
    this.#byKey.delete(key);
    this.#byKey.set(key, conversation);
    for (const [oldKey, old] of this.#byKey) {
      if (this.#byKey.size <= MOST_KEPT) break;
      old.stop();
      this.#byKey.delete(oldKey);
    }
    return conversation;
  }

  stop(): void {
    for (const conversation of this.#byKey.values()) conversation.stop();
  }
}
