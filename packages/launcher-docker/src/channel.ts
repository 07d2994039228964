import type { Duplex } from 'node:stream';
import { readFairly, untilDrained } from '@toolyard/sdk/node';

type Listener = (chunk: Uint8Array) => void;

const HEADER_BYTES = 8;

/** One output of a process. What comes before a listener is set is kept for it. */
export class Output {
  #listeners: Listener[] = [];
  #watchers: Listener[] = [];
  #early: Uint8Array[] = [];

  push(chunk: Uint8Array): void {
    for (const watcher of this.#watchers) watcher(chunk);
    if (this.#listeners.length === 0) this.#early.push(chunk);
    for (const listener of this.#listeners) listener(chunk);
  }

  /** Sees the output without taking it from a later listener. */
  watch(watcher: Listener): void {
    this.#watchers.push(watcher);
    for (const chunk of this.#early) watcher(chunk);
  }

  listen(listener: Listener): void {
    this.#listeners.push(listener);
    for (const chunk of this.#early.splice(0)) listener(chunk);
  }
}

/** The standard streams of a process in a container, which the engine sends over one connection. */
export class Channel {
  readonly stdout = new Output();
  readonly stderr = new Output();
  /** Resolves when the connection has ended, with the error that ended it, if one did. */
  readonly closed: Promise<Error | undefined>;
  /** Delivers the rest without a pause, once the process has ended. */
  readonly hurry: () => void;
  readonly #socket: Duplex;
  #header = Buffer.alloc(0);
  #remaining = 0;
  #target = this.stdout;

  constructor(socket: Duplex) {
    this.#socket = socket;
    let failure: Error | undefined;
    socket.on('error', (error) => {
      failure = error;
    });
    this.hurry = readFairly(socket, (chunk) => this.#split(chunk));
    socket.once('end', () => socket.destroy());
    this.closed = new Promise((resolve) => socket.once('close', () => resolve(failure)));
  }

  write(data: string | Uint8Array): void {
    if (this.#socket.writable) this.#socket.write(data);
  }

  untilDrained(): Promise<void> | undefined {
    return untilDrained(this.#socket);
  }

  endInput(): void {
    if (this.#socket.writable) this.#socket.end();
  }

  destroy(): void {
    this.#socket.destroy();
  }

  /** Each frame is a byte that names the stream, three spare ones, a length, and the data. */
  #split(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; ) {
      const wanted = this.#remaining || HEADER_BYTES - this.#header.length;
      const piece = chunk.subarray(at, at + wanted);
      at += piece.length;
      if (this.#remaining > 0) {
        this.#remaining -= piece.length;
        this.#target.push(piece);
        continue;
      }
      this.#header = Buffer.concat([this.#header, piece]);
      if (this.#header.length < HEADER_BYTES) return;
      this.#target = this.#header[0] === 1 ? this.stdout : this.stderr;
      this.#remaining = this.#header.readUInt32BE(4);
      this.#header = Buffer.alloc(0);
    }
  }
}
