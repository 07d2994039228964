import type { SecretStore, Store } from '../contract/index.js';

/** The part of a store whose keys begin with `prefix`. */
export function storeView(store: Store, prefix: string): Store {
  return {
    get: (key) => store.get(prefix + key),
    set: (key, value, options) => store.set(prefix + key, value, options),
    delete: (key) => store.delete(prefix + key),
    update: (key, change, options) => store.update(prefix + key, change, options),
  };
}

/** The part of a secret store whose keys begin with `prefix`. */
export function secretStoreView(secrets: SecretStore, prefix: string): SecretStore {
  return {
    get: (key) => secrets.get(prefix + key),
    set: (key, value) => secrets.set(prefix + key, value),
    delete: (key) => secrets.delete(prefix + key),
    withLock: (key, work) => secrets.withLock(prefix + key, work),
  };
}
