import type { Store } from '../contract/index.js';
import { isJsonObject } from '../json-object.js';
import { ToolyardError } from '../toolyard-error.js';

/**
 * A view of a store for values that can be made again. An entry that the store reports as damaged is
 * deleted and counts as absent. A value whose `version` is later than the new one's is not replaced.
 */
export function cacheStore(store: Store): Pick<Store, 'get' | 'set' | 'delete'> {
  const get = (key: string): Promise<unknown> =>
    store.get(key).catch(async (error) => {
      if (!(error instanceof ToolyardError && error.details?.damaged)) throw error;
      await store.delete(key);
    });
  return {
    get,
    async set(key, value, options) {
      if (!(versionOf(await get(key)) > versionOf(value))) await store.set(key, value, options);
    },
    delete: (key) => store.delete(key),
  };
}

function versionOf(value: unknown): number {
  return isJsonObject(value) && typeof value.version === 'number' ? value.version : Number.NaN;
}
