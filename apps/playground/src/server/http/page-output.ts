import { stringifyJson } from '@toolyard/core/json';
import type { WebSocket } from 'ws';

const BEHIND_AT_BYTES = 4 * 2 ** 20;
const MAX_UNREAD_BYTES = 256 * 2 ** 20;
const CHECK_MS = 1000;
/** Counted in checks, so that a machine that was asleep does not blame the page for it. */
const STALLED_CHECKS = 60;

/** Sends to one page. While the page is behind its requests are not read, and one that stalls is cut off. */
export class PageOutput {
  #dropped = 0;
  #checksSinceTaken = 0;

  constructor(private readonly socket: WebSocket) {
    const timer = setInterval(() => this.#check(), CHECK_MS).unref();
    socket.once('close', () => clearInterval(timer));
  }

  get isBehind(): boolean {
    return this.socket.bufferedAmount > BEHIND_AT_BYTES;
  }

  send(message: object): void {
    const { socket } = this;
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount > MAX_UNREAD_BYTES) this.#cutOff();
    // As bytes, what waits is outside the heap.
    else socket.send(Buffer.from(stringifyJson(message)), { binary: false }, this.#taken);
  }

  /** Sends progress or a log line, unless the page is behind. */
  report(message: object): void {
    if (this.isBehind) this.#dropped++;
    else this.send(message);
  }

  /** Sends an answer, and takes no more requests if answers are piling up. */
  answer(message: object): void {
    this.send(message);
    if (this.isBehind) this.socket.pause();
  }

  readonly #taken = (): void => {
    this.#checksSinceTaken = 0;
    if (!this.isBehind && this.socket.isPaused) this.socket.resume();
  };

  #check(): void {
    if (this.isBehind) {
      if (++this.#checksSinceTaken > STALLED_CHECKS) this.#cutOff();
    } else if (this.#dropped > 0) {
      console.error(`A page fell behind, and missed ${this.#dropped} progress and log notices.`);
      this.#dropped = 0;
    }
  }

  #cutOff(): void {
    console.error('A page was disconnected, because it did not read what it was sent.');
    this.socket.terminate();
  }
}
