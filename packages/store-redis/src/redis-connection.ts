import { withTimeout } from '@toolyard/core/timing';
import type { Redis } from 'ioredis';
import { needsNewConnection, unavailable } from './redis-errors.js';
import { RedisLink } from './redis-link.js';

/** The least time between two attempts to connect that follow a failure. */
const REST_MS = 250;

/**
 * The way to Redis: a link that is opened on use, and again after a loss or a failover. A command is
 * sent a second time only if the server has answered that it did not run it.
 */
export class RedisConnection {
  #link: RedisLink | undefined;
  #failure: { cause: unknown; until: number } | undefined;
  #replacedAt = Number.NEGATIVE_INFINITY;
  #closed = false;

  constructor(
    private readonly url: URL,
    private readonly timeoutMs: number,
  ) {}

  /** Rejects with `UNAVAILABLE` when Redis cannot be reached, refuses, or does not answer in time. */
  async run<Value>(command: (client: Redis) => Promise<Value>): Promise<Value> {
    let link: RedisLink | undefined;
    const giveUp = () => {
      const cause = new Error(`no answer in ${this.timeoutMs} ms`);
      link?.cut(cause);
      if (link === this.#link) this.#rest(cause);
      return cause;
    };
    const send = async (inTime: AbortSignal) => {
      link = this.#open();
      try {
        return await link.send(command, inTime);
      } catch (error) {
        if (!needsNewConnection(error) || !this.#replace(link)) throw error;
      }
      link = this.#open();
      return link.send(command, inTime);
    };
    try {
      // The socket never holds the process; the time limit does, for as long as an answer is awaited.
      return await withTimeout(this.timeoutMs, send, { error: giveUp });
    } catch (cause) {
      throw unavailable(this.url, cause);
    }
  }

  close(): void {
    this.#closed = true;
    this.#link?.cut(new Error('the store has been closed'));
  }

  #open(): RedisLink {
    if (this.#closed) throw new Error('the store has been closed');
    if (this.#link?.usable) return this.#link;
    if (this.#failure && performance.now() < this.#failure.until) throw this.#failure.cause;
    const link = new RedisLink(this.url, this.timeoutMs);
    link.ready.catch((cause) => link === this.#link && this.#rest(cause));
    this.#link = link;
    return link;
  }

  #rest(cause: unknown): void {
    this.#link = undefined;
    this.#failure = { cause, until: performance.now() + REST_MS };
  }

  /** Gives a link up, unless its predecessor has just been, and says whether another is to be had. */
  #replace(link: RedisLink): boolean {
    if (!link.usable) return true;
    if (performance.now() - this.#replacedAt < REST_MS) return false;
    this.#replacedAt = performance.now();
    link.retire();
    return true;
  }
}
