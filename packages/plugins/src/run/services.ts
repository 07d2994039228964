import { type Caller, cacheStore, type Store, ToolyardError } from '@toolyard/core';
import { FairCache } from '@toolyard/sdk';
import { z } from 'zod';

const DEFAULT_TTL_MS = 3_600_000;
const MAX_QUEUE_LENGTH = 10_000;
const MAX_CACHED_CHARS = 128_000_000;
/** What the smallest entry counts as, which bounds their number too. */
const MIN_ENTRY_CHARS = 1000;

/** On whose behalf a service is used. */
export interface ServiceScope {
  /** The plugin that uses the service. */
  plugin: string;
  /** Absent for the host's own calls, and in `setup`. */
  caller?: Caller;
}

/**
 * An object whose methods plugins may call with JSON values, or a function that makes one for each
 * use. Methods whose names begin with `_` are not offered.
 */
export type PluginService = object | ((scope: ServiceScope) => object);

const cached = z.object({ version: z.literal(1), value: z.unknown().optional() });
const queued = z.object({ version: z.literal(1), items: z.array(z.unknown()) });
const expiry = z.object({ ttlMs: z.number().positive().default(DEFAULT_TTL_MS) });

/** The services that every host has. `log` needs no answer, and travels as a notification. */
export function standardServices(store: Store): Record<string, PluginService> {
  const written = new FairCache<string>();
  return {
    log: {},
    cache: (scope: ServiceScope) => cache(store, written, scope),
    queue: (scope: ServiceScope) => queue(store, (name) => keyOf('queue', scope, name)),
  };
}

function keyOf(service: string, { plugin, caller }: ServiceScope, name: unknown): string {
  if (typeof name !== 'string')
    throw new Error(`The ${service} needs a string as the first argument.`);
  return `plugins/${service}/${JSON.stringify([plugin, caller?.tenant ?? null, name])}`;
}

/** `written` has the keys that this process has set, to drop some when they hold too much. */
function cache(shared: Store, written: FairCache<string>, scope: ServiceScope): object {
  const store = cacheStore(shared);
  const keyFor = (key: unknown) => keyOf('cache', scope, key);
  return {
    get: async (key: unknown) => cached.safeParse(await store.get(keyFor(key))).data?.value,
    async set(name: unknown, value: unknown, options: unknown) {
      const { data } = expiry.safeParse(options ?? {});
      if (!data) throw new Error('The third argument of cache.set must be { ttlMs }, above 0.');
      const key = keyFor(name);
      await store.set(key, { version: 1, value }, data);
      const size = Math.max(JSON.stringify([key, value]).length, MIN_ENTRY_CHARS);
      written.set(keyFor(''), key, key, size);
      await Promise.all(written.trim(MAX_CACHED_CHARS).map((old) => store.delete(old)));
    },
    delete(name: unknown) {
      written.delete(keyFor(name));
      return store.delete(keyFor(name));
    },
  };
}

function queue(store: Store, keyFor: (name: unknown) => string): object {
  return {
    async push(name: unknown, value: unknown = null) {
      const { items } = await store.update(keyFor(name), (stored) => {
        const earlier = itemsOf(stored);
        if (earlier.length < MAX_QUEUE_LENGTH) return { version: 1, items: [...earlier, value] };
        throw new ToolyardError(
          'QUOTA_EXCEEDED',
          `The queue is full at ${MAX_QUEUE_LENGTH} items.`,
        );
      });
      return items.length;
    },
    async shift(name: unknown) {
      let first: unknown;
      await store.update(keyFor(name), (stored) => {
        const [head, ...items] = itemsOf(stored);
        first = head;
        return items.length > 0 ? { version: 1, items } : undefined;
      });
      return first;
    },
    size: async (name: unknown) => itemsOf(await store.get(keyFor(name))).length,
  };
}

function itemsOf(stored: unknown): unknown[] {
  const items = stored === undefined ? [] : queued.safeParse(stored).data?.items;
  if (items) return items;
  throw new Error('The queue was saved by a later Toolyard. Upgrade this one to use it.');
}
