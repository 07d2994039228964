import { lazyImport } from '@toolyard/sdk';
import type { Redis } from 'ioredis';
import { refusalCode } from './redis-errors.js';
import { tlsOptionsOf } from './redis-url.js';

const loadRedis = lazyImport(() => import('ioredis'));

/** One socket to Redis. The client neither queues commands, sends them again nor reconnects. */
export class RedisLink {
  /** Resolves once it has logged in and chosen its database. */
  readonly ready: Promise<Redis>;
  #client: Redis | undefined;
  #commands = 0;
  #retired = false;
  #cutBy: Error | undefined;

  constructor(url: URL, timeoutMs: number) {
    this.ready = this.#connect(url, timeoutMs);
  }

  /** False once it is lost, cut or retired. */
  get usable(): boolean {
    return !this.#retired && !this.#cutBy && this.#client?.status !== 'end';
  }

  async send<Value>(command: (client: Redis) => Promise<Value>, signal: AbortSignal) {
    this.#commands++;
    try {
      const client = await this.ready;
      signal.throwIfAborted();
      return await command(client);
    } finally {
      this.#commands--;
      if (this.#retired) this.retire();
    }
  }

  /** Disconnects after the commands under way, whose answers say whether they ran. */
  retire(): void {
    this.#retired = true;
    if (this.#commands === 0) this.cut(new Error('the connection was replaced'));
  }

  cut(reason: Error): void {
    this.#cutBy ??= reason;
    if (this.#client?.status !== 'end') this.#client?.disconnect();
  }

  async #connect(url: URL, timeoutMs: number): Promise<Redis> {
    const { Redis } = await loadRedis();
    if (this.#cutBy) throw this.#cutBy;
    const client = new Redis(url.href, {
      tls: tlsOptionsOf(url),
      lazyConnect: true,
      enableOfflineQueue: false,
      enableReadyCheck: false,
      autoResendUnfulfilledCommands: false,
      retryStrategy: null,
      connectTimeout: timeoutMs,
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
      await client.ping().catch((error) => {
        // A user who may not ping has logged in, which is all that is being asked.
        if (refusalCode(error) !== 'NOPERM') throw error;
      });
      // A database that cannot be selected is only reported, and would leave keys in database 0.
      if (reason) throw reason;
    } catch (cause) {
      const failure = this.#cutBy ?? reason ?? cause;
      this.cut(new Error('it could not be connected'));
      throw failure;
    }
    client.stream.unref();
    return client;
  }
}
