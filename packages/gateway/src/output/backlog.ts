import { messageOf } from '@toolyard/core';
import type { ServeHttpLimits } from '../options.js';
import { Losses } from './losses.js';

const MEMORY_BYTES = 32 * 2 ** 20;
const MEMORY_BYTES_WITHOUT_DISK = 256 * 2 ** 20;
const UNREAD_BYTES = 2 ** 30;
const TICK_MS = 250;
/** A reader that has taken nothing for this long gives way when there is no room for another. */
const GIVES_WAY_MS = 5000;

/** A client that has not taken all that was written to it. */
export interface Reader {
  /** For how long it has taken nothing. The backlog counts it up, and the reader resets it. */
  stalledMs: number;
  readonly owner: string | undefined;
  readonly waiting: number;
  readonly defaultStallMs: number;
  cutOff(): void;
}

/** What all the clients of a gateway have not read yet: its limits, and the watch for those that stall. */
export class Backlog {
  readonly losses: Losses;
  memoryBytes = 0;
  diskBytes = 0;
  readonly #readers = new Set<Reader>();
  #timer: NodeJS.Timeout | undefined;
  #hasToldOfDisk = false;

  constructor(
    private readonly limits: () => ServeHttpLimits | undefined,
    readonly onError: (error: unknown) => void,
  ) {
    this.losses = new Losses(onError);
  }

  get isMemoryFull(): boolean {
    return this.memoryBytes >= MEMORY_BYTES;
  }

  /**
   * Whether one more message may wait, of any size, so that no result is too large for the limit. Cuts
   * off stalled readers, and then those of a caller that holds far more, if that makes room.
   */
  makeRoom(asking: Reader): boolean {
    const limit = this.limits()?.unreadBytes ?? UNREAD_BYTES;
    return this.#cutOffUntil(() => this.memoryBytes + this.diskBytes < limit, asking);
  }

  /** The same for a message that has to stay in memory, because its file could not be written. */
  makeRoomWithoutDisk(asking: Reader, cause: unknown): boolean {
    if (!this.#hasToldOfDisk) {
      this.#hasToldOfDisk = true;
      const message = `What slow clients have not read cannot be kept on disk, so less of it is kept: ${messageOf(cause)}. Point TMPDIR at a writable folder with room.`;
      this.onError(new Error(message, { cause }));
    }
    return this.#cutOffUntil(() => this.memoryBytes < MEMORY_BYTES_WITHOUT_DISK, asking);
  }

  watch(reader: Reader): void {
    this.#readers.add(reader);
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS).unref();
  }

  forget(reader: Reader): void {
    this.#readers.delete(reader);
  }

  /** Time is counted in ticks, so that a gateway that was suspended or busy blames no client for it. */
  #tick(): void {
    const stallMs = this.limits()?.stallTimeoutMs;
    for (const reader of this.#readers) {
      reader.stalledMs += TICK_MS;
      if (reader.stalledMs > (stallMs ?? reader.defaultStallMs)) this.#cutOff(reader);
    }
    if (this.#readers.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #cutOffUntil(hasRoom: () => boolean, asking: Reader): boolean {
    if (hasRoom()) return true;
    const others = [...this.#readers]
      .filter((reader) => reader !== asking && reader.waiting > 0)
      .sort((one, other) => other.stalledMs - one.stalledMs);
    const givesRoom = (reader: Reader): boolean => {
      this.#cutOff(reader);
      return hasRoom();
    };
    if (others.filter(({ stalledMs }) => stalledMs > GIVES_WAY_MS).some(givesRoom)) return true;
    return this.#ofGreediest(others, asking).some(givesRoom);
  }

  /** A caller that reads slowly, or keeps opening connections, must not have the backlog to itself. */
  #ofGreediest(others: Reader[], asking: Reader): Reader[] {
    const held = new Map([[asking.owner, asking.waiting]]);
    for (const { owner, waiting } of others) held.set(owner, (held.get(owner) ?? 0) + waiting);
    const [greediest, most] = [...held].reduce((one, other) => (other[1] > one[1] ? other : one));
    if (most <= 2 * (held.get(asking.owner) ?? 0)) return [];
    return others.filter(({ owner, waiting }) => owner === greediest && waiting > 0);
  }

  #cutOff(reader: Reader): void {
    this.losses.count('clients');
    reader.cutOff();
  }
}
