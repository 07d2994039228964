import type { ExpiryOptions, SecretStore, Store } from '../contract/index.js';
import { parseJson } from '../json/parse-json.js';
import { stringifyJson } from '../json/stringify-json.js';
import { SerialQueue } from '../waiting.js';

/** A store that lasts as long as this process. Values are copied in and out, as JSON. */
export function memoryStore(): Store {
  const entries = new Map<string, { json: string; expiresAt: number }>();
  let sweepAtSize = 1024;

  function read(key: string): unknown {
    const entry = entries.get(key);
    return entry && entry.expiresAt > Date.now() ? parseJson(entry.json) : undefined;
  }

  function write(key: string, value: unknown, options: ExpiryOptions = {}): void {
    if (value === undefined) {
      entries.delete(key);
      return;
    }
    const now = Date.now();
    entries.set(key, {
      json: stringifyJson(value),
      expiresAt: now + (options.ttlMs ?? Number.POSITIVE_INFINITY),
    });
    if (entries.size < sweepAtSize) return;
    for (const [other, { expiresAt }] of entries) if (expiresAt <= now) entries.delete(other);
    sweepAtSize = Math.max(1024, entries.size * 2);
  }

  return {
    get: async (key) => read(key),
    set: async (key, value, options) => write(key, value, options),
    delete: async (key) => write(key, undefined),
    async update(key, change, options) {
      const value = change(read(key));
      write(key, value, options);
      return value;
    },
  };
}

/** A secret store that lasts as long as this process. */
export function memorySecretStore(secrets: Readonly<Record<string, string>> = {}): SecretStore {
  const values = new Map(Object.entries(secrets));
  const locks = new Map<string, SerialQueue>();
  return {
    get: async (key) => values.get(key),
    set: async (key, value) => void values.set(key, value),
    delete: async (key) => void values.delete(key),
    withLock(key, work) {
      const lock = locks.get(key) ?? new SerialQueue();
      locks.set(key, lock);
      return lock.run(work);
    },
  };
}
