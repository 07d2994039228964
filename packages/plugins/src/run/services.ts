import { type Caller, type Store, ToolyardError } from '@toolyard/core';
import { z } from 'zod';

const DEFAULT_TTL_MS = 3_600_000;
const MAX_QUEUE_LENGTH = 10_000;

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
  return {
    log: {},
    cache: (scope: ServiceScope) => cache(store, (key) => keyOf('cache', scope, key)),
    queue: (scope: ServiceScope) => queue(store, (name) => keyOf('queue', scope, name)),
  };
}

function keyOf(service: string, { plugin, caller }: ServiceScope, name: unknown): string {
  if (typeof name !== 'string')
    throw new Error(`The ${service} needs a string as the first argument.`);
  return `plugins/${service}/${JSON.stringify([plugin, caller?.tenant ?? null, name])}`;
}

function cache(store: Store, keyFor: (key: unknown) => string): object {
  return {
    get: async (key: unknown) => cached.safeParse(await store.get(keyFor(key))).data?.value,
    set(key: unknown, value: unknown, options: unknown) {
      const { data } = expiry.safeParse(options ?? {});
      if (!data) throw new Error('The third argument of cache.set must be { ttlMs }, above 0.');
      return store.set(keyFor(key), { version: 1, value }, data);
    },
    delete: (key: unknown) => store.delete(keyFor(key)),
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
