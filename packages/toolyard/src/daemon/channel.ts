import type { Socket } from 'node:net';
import { isJsonObject, parseJson, stringifyJson } from '@toolyard/core/json';
import { Lines } from './lines.js';

/** JSON objects over a socket, one a line, with exact numbers. Anything else ends the connection. */
export class Channel {
  readonly lines = new Lines();
  readonly #received: object[] = [];
  #hasEnded = false;
  #wake = (): void => undefined;

  constructor(readonly socket: Socket) {
    // A failure is followed by `close`, and either side only needs to know that the other has gone.
    socket.on('error', () => undefined);
    socket.on('data', this.#take).on('end', this.#end).on('close', this.#end);
  }

  send(message: object): void {
    if (this.socket.writable) this.socket.write(`${stringifyJson(message)}\n`);
  }

  /** The next message, or `undefined` once the other side has gone. Its shape is the protocol's to say. */
  async next<Message extends object>(): Promise<Message | undefined> {
    while (this.#received.length === 0 && !this.#hasEnded)
      await new Promise<void>((resolve) => (this.#wake = resolve));
    return this.#received.shift() as Message | undefined;
  }

  /** Hands the socket over, paused. The two sides take turns until then, so nothing is left unread. */
  release(): Socket {
    return this.socket.off('data', this.#take).pause();
  }

  readonly #take = (chunk: Buffer): void => {
    try {
      for (const line of this.lines.push(chunk)) {
        const message = parseJson(line.toString());
        if (isJsonObject(message)) this.#received.push(message);
        else this.socket.destroy();
      }
    } catch {
      this.socket.destroy(); // Not this protocol.
    }
    this.#wake();
  };

  readonly #end = (): void => {
    this.#hasEnded = true;
    this.#wake();
  };
}
