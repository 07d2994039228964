import type { Dispatcher } from 'undici';
import type { BodyReader } from './http-client.js';

/** With this much unread, the socket is paused. */
const MAX_UNREAD_BYTES = 64 * 1024;

/** The chunks of a body that have arrived and wait for its one reader. */
export class BodyQueue implements BodyReader {
  #chunks: Uint8Array[] = [];
  #bytes = 0;
  #outcome: 'open' | 'ended' | { error: unknown } = 'open';
  #wake: (() => void) | undefined;

  /** `toCome` is the length of the body, or `NaN` if the response does not give it. */
  constructor(
    private readonly source: Dispatcher.DispatchController,
    private toCome: number,
  ) {}

  push(chunk: Uint8Array): void {
    // undici gives an empty chunk when it resumes.
    if (chunk.length === 0) return;
    this.#chunks.push(chunk);
    this.#bytes += chunk.length;
    this.toCome -= chunk.length;
    // Paused at the last byte, undici would take a server's hanging up for a break.
    if (this.#bytes >= MAX_UNREAD_BYTES && this.toCome !== 0) this.source.pause();
    this.#wake?.();
  }

  end(): void {
    if (this.#outcome === 'open') this.#outcome = 'ended';
    this.#wake?.();
  }

  /** What has arrived is still read first: it may hold the whole answer. */
  fail(error: unknown): void {
    if (this.#outcome === 'open') this.#outcome = { error };
    this.#wake?.();
  }

  getReader(): BodyReader {
    return this;
  }

  /** Gives all that has arrived as one chunk. */
  async read(): ReturnType<BodyReader['read']> {
    if (this.#bytes === 0 && this.#outcome === 'open') await this.#arrival();
    const chunks = this.#chunks;
    if (chunks[0]) {
      this.#chunks = [];
      this.#bytes = 0;
      return { done: false, value: chunks.length === 1 ? chunks[0] : Buffer.concat(chunks) };
    }
    if (typeof this.#outcome === 'object') throw this.#outcome.error;
    return { done: true };
  }

  async cancel(): Promise<void> {
    const isOpen = this.#outcome === 'open';
    this.#chunks = [];
    this.#bytes = 0;
    this.end();
    if (isOpen) this.source.abort(new Error('The rest of the answer is not needed.'));
  }

  #arrival(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
      this.source.resume();
    });
  }
}
