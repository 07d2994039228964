import { type ExpiryOptions, type Store, ToolyardError } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { sleep } from '@toolyard/core/timing';
import { RedisConnection } from './redis-connection.js';
import { parseRedisUrl } from './redis-url.js';

/** Which Redis to use, and how. */
export interface RedisStoreOptions {
  /** `redis://[[user]:password@]host[:port][/database]`, or `rediss://` for TLS. */
  url: string;
  /** Begins every key. Replicas share state when they share it. Default `toolyard:`. */
  prefix?: string;
  /** How long a command may take, connecting included. Default 2,000. */
  timeoutMs?: number;
}

/** A store in Redis. */
export interface RedisStore extends Store {
  /** Lets the operations under way finish, then disconnects. */
  close(): Promise<void>;
}

/** Writes only over the expected text, and otherwise gives the present one. Empty means absent. */
const COMPARE_AND_SET = `
local current = redis.call('GET', KEYS[1]) or ''
if current ~= ARGV[1] then return current end
if ARGV[2] == '' then redis.call('DEL', KEYS[1])
elseif ARGV[3] == '' then redis.call('SET', KEYS[1], ARGV[2])
else redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3]) end
return 1`;

const MAX_CONFLICTS = 500;

/** A `Store` that replicas share. It connects on first use, and again whenever Redis is back. */
export function redisStore({
  url,
  prefix = 'toolyard:',
  timeoutMs = 2000,
}: RedisStoreOptions): RedisStore {
  if (!(timeoutMs > 0 && timeoutMs < 2 ** 31)) {
    throw new ToolyardError('CONFIG_INVALID', "The Redis store's timeoutMs must be above 0.");
  }
  const connection = new RedisConnection(parseRedisUrl(url), timeoutMs);
  const turns = new Map<string, Promise<unknown>>();
  const read = async (key: string) =>
    (await connection.run((redis) => redis.get(prefix + key))) ?? '';

  /** One process's writes to a key keep their order, and never compete with each other. */
  function inTurn<Value>(key: string, work: () => Promise<Value>): Promise<Value> {
    const turn = (turns.get(key) ?? Promise.resolve()).then(work, work);
    const forget = () => turns.get(key) === turn && turns.delete(key);
    turns.set(key, turn);
    turn.then(forget, forget);
    return turn;
  }

  async function write(key: string, value: unknown, options?: ExpiryOptions): Promise<void> {
    const [text, ttl] = encode(value, options);
    await connection.run<unknown>((redis) => {
      if (text === '') return redis.del(prefix + key);
      return ttl === '' ? redis.set(prefix + key, text) : redis.set(prefix + key, text, 'PX', ttl);
    });
  }

  async function update<Value>(
    key: string,
    change: (current: unknown) => Value,
    options?: ExpiryOptions,
  ) {
    let current = await read(key);
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const value = change(decode(prefix + key, current));
      const args = [prefix + key, current, ...encode(value, options)];
      const answer = await connection.run((redis) => redis.eval(COMPARE_AND_SET, 1, ...args));
      if (typeof answer !== 'string') return value;
      current = answer;
      if (conflicts % 4 !== 3) continue;
      // Writers that keep colliding step apart.
      await sleep(Math.random() * 5);
      current = await read(key);
    }
    throw new ToolyardError(
      'UNAVAILABLE',
      `Too many others are changing ${prefix + key} in Redis. Try again.`,
    );
  }

  return {
    async get(key) {
      await Promise.allSettled([turns.get(key)]);
      return decode(prefix + key, await read(key));
    },
    set: (key, value, options) => inTurn(key, () => write(key, value, options)),
    delete: (key) => inTurn(key, () => write(key, undefined)),
    update: (key, change, options) => inTurn(key, () => update(key, change, options)),
    async close() {
      await Promise.allSettled(turns.values());
      connection.close();
    },
  };
}

/** The text and the lifetime as Redis takes them; each is empty where there is none. */
function encode(value: unknown, { ttlMs = Infinity }: ExpiryOptions = {}): [string, string] {
  if (value === undefined || ttlMs <= 0) return ['', ''];
  return [stringifyJson(value), ttlMs < Number.MAX_SAFE_INTEGER ? String(Math.ceil(ttlMs)) : ''];
}

function decode(key: string, text: string): unknown {
  try {
    return text === '' ? undefined : parseJson(text);
  } catch {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `The Redis key ${key} does not hold JSON. Delete it, or give the store a prefix of its own.`,
      { details: { damaged: true } },
    );
  }
}
