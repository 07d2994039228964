import { getHeapStatistics } from 'node:v8';
import { Tally } from '../tally.js';
import { HttpError } from './http-error.js';

/** A request is in the heap several times over: parsed, and as the text that waits for its server. */
const HEAP_SHARE = 1 / 8;
/** What a request costs beside its body. */
const OVERHEAD_BYTES = 4096;
/** Small requests have room of their own, so that large ones cannot keep them out. */
const SMALL_BYTES = 16 * 1024;

/** Keeps the unanswered requests of all HTTP clients from filling the heap. */
export class RequestBytes {
  readonly #small = new Room();
  readonly #large = new Room();

  /** Counts the requests of one body, or throws. Returns the function that releases them. */
  acquire(owner: string, requests: number, bytes: number): () => void {
    const room = bytes <= requests * SMALL_BYTES ? this.#small : this.#large;
    return room.acquire(owner, bytes + requests * OVERHEAD_BYTES);
  }
}

class Room {
  readonly #held = new Tally();
  #free = getHeapStatistics().heap_size_limit * HEAP_SHARE;

  /** A caller gets more only while it holds less than is free, which leaves some for every other. */
  acquire(owner: string, bytes: number): () => void {
    if (this.#held.of(owner) >= this.#free) {
      throw new HttpError(
        429,
        "The request did not run, because those in flight take too much of the gateway's memory. Send it again when some have ended, or raise Node's --max-old-space-size.",
        { headers: { 'retry-after': '1' } },
      );
    }
    this.#count(owner, bytes);
    return () => this.#count(owner, -bytes);
  }

  #count(owner: string, bytes: number): void {
    this.#held.add(owner, bytes);
    this.#free -= bytes;
  }
}
