import { messageOf, ToolyardError } from '@toolyard/core';
import { withTimeout } from '@toolyard/core/timing';
import { lazyImport } from '@toolyard/sdk';
import type { Redis } from 'ioredis';

const loadRedis = lazyImport(() => import('ioredis'));

/** After a failure to connect, operations fail at once for this long, with no new attempt. */
const REST_MS = 250;

/** One connection, opened on use and again after any loss. No command is queued or sent twice. */
export class RedisConnection {
  #client: Redis | undefined;
  #opening: Promise<Redis> | undefined;
  #failure: { cause: unknown; until: number } | undefined;
  #closed = false;

  constructor(
    private readonly url: URL,
    private readonly timeoutMs: number,
  ) {}

  /** Rejects with `UNAVAILABLE` when Redis cannot be reached, refuses, or does not answer in time. */
  async run<Value>(command: (client: Redis) => Promise<Value>): Promise<Value> {
    const giveUp = () => {
      const cause = new Error(`no answer in ${this.timeoutMs} ms`);
      this.#drop(cause);
      return cause;
    };
    const send = async (inTime: AbortSignal) => {
      const client = await this.#open();
      inTime.throwIfAborted();
      return command(client);
    };
    try {
      // The socket never holds the process; the time limit does, for as long as an answer is awaited.
      return await withTimeout(this.timeoutMs, send, { error: giveUp });
    } catch (cause) {
      throw this.#explain(cause);
    }
  }

  close(): void {
    this.#closed = true;
    this.#drop(undefined);
  }

  #open(): Promise<Redis> {
    if (this.#closed) return Promise.reject(new Error('the store has been closed'));
    if (this.#client?.status === 'end') this.#drop(undefined);
    if (this.#failure && Date.now() < this.#failure.until)
      return Promise.reject(this.#failure.cause);
    this.#opening ??= this.#connect();
    return this.#opening;
  }

  async #connect(): Promise<Redis> {
    const { Redis } = await loadRedis().catch((cause: unknown) => {
      this.#drop(cause);
      throw cause;
    });
    if (this.#closed) throw new Error('the store has been closed');
    const client = new Redis(this.url.href, {
      lazyConnect: true,
      enableOfflineQueue: false,
      enableReadyCheck: false,
      autoResendUnfulfilledCommands: false,
      retryStrategy: null,
      connectTimeout: this.timeoutMs,
      disconnectTimeout: 0,
      keepAlive: 30_000,
    });
    this.#client = client;
    // Only the event says why: `connect` rejects with "Connection is closed".
    let reason: unknown;
    client.on('error', (error) => {
      reason ??= error;
    });
    try {
      await client.connect();
      await client.ping();
      // A database that cannot be selected is only reported, and would leave keys in database 0.
      if (reason) throw reason;
    } catch (cause) {
      if (this.#client === client) this.#drop(reason ?? cause);
      throw reason ?? cause;
    }
    client.stream.unref();
    return client;
  }

  #drop(cause: unknown): void {
    if (this.#client?.status !== 'end') this.#client?.disconnect();
    this.#client = undefined;
    this.#opening = undefined;
    if (cause) this.#failure = { cause, until: Date.now() + REST_MS };
  }

  /** The client's errors carry their command, which may be AUTH, so none is kept as the cause. */
  #explain(cause: unknown): ToolyardError {
    const code = cause instanceof Error && 'code' in cause ? String(cause.code) : 'no connection';
    const reason = (messageOf(cause) || code).replace(/\.$/, '');
    return new ToolyardError(
      'UNAVAILABLE',
      `Redis at ${this.url.host} cannot be used: ${reason}. Check that it runs, and the store's URL.`,
    );
  }
}
