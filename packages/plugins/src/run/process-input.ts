import type { Process } from '@toolyard/core';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import type { Message } from '../worker/protocol.js';

/** Writes messages to a plugin's process in order, no faster than it reads them. */
export class ProcessInput {
  readonly #waiting = new Set<{ line: string; call: Message['id'] }>();
  #waitingChars = 0;
  #isFull = false;

  /** `overflowed` hears when more than `maxChars` would wait. What waited is then dropped. */
  constructor(
    private readonly child: Process,
    private readonly maxChars: number,
    private readonly overflowed: () => void,
  ) {}

  /** If the message cancels a call that still waits, the plugin sees neither of the two. */
  send(message: Message): void {
    const { id, method, params } = message;
    if (method === 'cancel' && this.#withdraw(Object(params).call)) return;
    const line = `${encodeMessage(message)}\n`;
    if (!this.#isFull) this.#write(line);
    else if (this.#waitingChars > this.maxChars) {
      this.discard();
      this.overflowed();
    } else {
      this.#waiting.add({ line, call: method === 'call' ? id : undefined });
      this.#waitingChars += line.length;
    }
  }

  /** Drops what has not been written. */
  discard(): void {
    this.#waiting.clear();
    this.#waitingChars = 0;
  }

  #write(line: string): void {
    this.child.write(line);
    const drained = this.child.untilDrained?.();
    this.#isFull = drained !== undefined;
    drained?.then(this.#resume, this.#resume);
  }

  readonly #resume = (): void => {
    this.#isFull = false;
    for (const message of this.#waiting) {
      if (this.#isFull) break;
      this.#waiting.delete(message);
      this.#waitingChars -= message.line.length;
      this.#write(message.line);
    }
  };

  #withdraw(call: unknown): boolean {
    for (const message of this.#waiting) {
      if (message.call === undefined || message.call !== call) continue;
      this.#waitingChars -= message.line.length;
      return this.#waiting.delete(message);
    }
    return false;
  }
}
