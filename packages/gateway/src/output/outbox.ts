import { messageOf } from '@toolyard/core';
import type { Backlog, Reader } from './backlog.js';
import { ByteQueue, SLICE_BYTES } from './byte-queue.js';

/** The stream to one client. */
export interface Destination {
  stream: Pick<NodeJS.WritableStream, 'write' | 'once'>;
  /** The identity of its caller, where a gateway has several. */
  owner?: string;
  /** How long it may take nothing, unless the settings say otherwise. */
  defaultStallMs: number;
  /** Ends the connection of a client that is given up. */
  cutOff(): void;
  /** Hears that the stream has taken some of what waited. */
  onTaken?(): void;
}

/** Writes to one client no faster than it reads. What waits meanwhile is bounded by the backlog. */
export class Outbox implements Reader {
  stalledMs = 0;
  readonly owner: string | undefined;
  readonly defaultStallMs: number;
  readonly #destination: Destination;
  readonly #backlog: Backlog;
  readonly #queue: ByteQueue;
  readonly #whenEmpty: (() => void)[] = [];
  #isStreamFull = false;
  #isScheduled = false;
  #closed = false;

  constructor(destination: Destination, backlog: Backlog) {
    this.owner = destination.owner;
    this.defaultStallMs = destination.defaultStallMs;
    this.#destination = destination;
    this.#backlog = backlog;
    this.#queue = new ByteQueue(backlog);
  }

  /** The bytes that the stream has not been given yet. */
  get waiting(): number {
    return this.#queue.size;
  }

  /** Whether the stream has asked for a pause. */
  get isBehind(): boolean {
    return this.#isStreamFull;
  }

  /** Takes text whatever the limits say. For what is small, and bounded in number by something else. */
  write(text: string): void {
    if (this.#closed) return;
    this.#queue.keep(text);
    this.#schedule();
  }

  /** Takes text if there is room for it. There always is for a little, to a client that keeps up. */
  offer(text: string): boolean {
    if (this.#closed) return true;
    if (this.#isStreamFull || text.length > SLICE_BYTES) {
      if (!this.#backlog.makeRoom(this)) return false;
      if (this.#backlog.isMemoryFull) return this.#spill(text);
    }
    this.write(text);
    return true;
  }

  /** Calls back once nothing waits any more, which may be now. */
  whenEmpty(then: () => void): void {
    this.#whenEmpty.push(then);
    this.#pump();
  }

  /** A stream that has been ended no longer says when it drains, but its last bytes can stall too. */
  watchUntilClosed(): void {
    if (!this.#closed) this.#backlog.watch(this);
  }

  /** Gives the stream all that waits at once, or else false, if that is too much to hold in memory. */
  handOver(): boolean {
    if (this.#queue.isOnDisk) return false;
    while (this.#queue.size > 0) this.#destination.stream.write(this.#queue.take());
    return true;
  }

  cutOff(): void {
    this.#destination.cutOff();
    this.close();
  }

  /** Drops what waits, since the client is gone. */
  close(): void {
    this.#closed = true;
    this.#queue.clear();
    this.#backlog.forget(this);
    this.#pump();
  }

  #spill(text: string): boolean {
    try {
      this.#queue.spill(text);
    } catch (error) {
      if (!this.#backlog.makeRoomWithoutDisk(this, error)) return false;
      this.#queue.keep(text);
    }
    this.#schedule();
    return true;
  }

  /** The messages of one tick share one write, which is most of a small message's cost. */
  #schedule(): void {
    if (this.#isStreamFull) return;
    if (this.#queue.size > SLICE_BYTES) this.#pump();
    else if (!this.#isScheduled) {
      this.#isScheduled = true;
      void Promise.resolve().then(() => {
        this.#isScheduled = false;
        this.#pump();
      });
    }
  }

  #pump(): void {
    try {
      while (!this.#isStreamFull && this.#queue.size > 0)
        if (this.#destination.stream.write(this.#queue.take()) === false) this.#awaitDrain();
    } catch (cause) {
      const message = `A client was cut off, because it could not be written to: ${messageOf(cause)}`;
      this.#backlog.onError(new Error(message, { cause }));
      this.cutOff();
    }
    while (this.#queue.size === 0 && this.#whenEmpty.length > 0) this.#whenEmpty.shift()?.();
  }

  #awaitDrain(): void {
    if (this.#closed || this.#isStreamFull) return;
    this.#isStreamFull = true;
    this.#backlog.watch(this);
    this.#destination.stream.once('drain', () => {
      this.#isStreamFull = false;
      this.stalledMs = 0;
      this.#backlog.forget(this);
      this.#pump();
      this.#destination.onTaken?.();
    });
  }
}
