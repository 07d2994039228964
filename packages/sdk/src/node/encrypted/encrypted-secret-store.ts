import { isDeepStrictEqual } from 'node:util';
import { type SecretStore, type Store, ToolyardError } from '@toolyard/core';
import { FORMAT_VERSION, refuseLaterVersion, unreadable } from './errors.js';
import { KeyRecord, type OpenKeys } from './key-record.js';
import { readKeys } from './operator-keys.js';
import { hiddenName, seal, sealedSchema, unseal } from './sealed.js';
import { type IsLastHolder, StoreLocks } from './store-locks.js';

const MOST_ATTEMPTS = 100;

/** How secrets are kept in a store. */
export interface EncryptedSecretStoreOptions {
  /** 32 or more random bytes, in base64 or hex. Of a list, the first encrypts and all decrypt. */
  key: string | readonly string[];
  /** How long a lock outlives a holder that died. Others wait four times that. Default 15,000. */
  leaseMs?: number;
}

/**
 * Secrets in any `Store`, with their values encrypted and their names hidden. All who share the store
 * and the key share the secrets and their locks. With another key, operations reject with
 * `CONFIG_INVALID` and change nothing.
 */
export function encryptedSecretStore(
  store: Store,
  { key: given, leaseMs = 15_000 }: EncryptedSecretStoreOptions,
): SecretStore {
  if (!(leaseMs > 0 && leaseMs < 2 ** 29)) {
    throw new ToolyardError('CONFIG_INVALID', "The secret store's leaseMs must be above 0.");
  }
  const operatorKeys = readKeys(given);
  const record = new KeyRecord(store, operatorKeys);
  const locks = new StoreLocks(store, leaseMs);
  const held = new Set<{ folder: string; isLastHolder: IsLastHolder }>();

  /**
   * Work that has lost its lock must not undo what the next holder wrote. One lock may guard several
   * secrets, as a login's does, so this covers all whose keys are the same up to the last slash.
   */
  async function write(key: string, entry: string, change: (current: unknown) => unknown) {
    const guards = [...held].filter(({ folder }) => folder === folderOf(key));
    if (guards.length === 0) return void (await store.update(entry, change));
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const before = await store.get(entry);
      for (const { isLastHolder } of guards) if (!(await isLastHolder())) throw lostLock();
      let isUnchanged = false;
      await store.update(entry, (current) => {
        isUnchanged = isDeepStrictEqual(current, before);
        return isUnchanged ? change(current) : current;
      });
      if (isUnchanged) return;
    }
    throw new ToolyardError('UNAVAILABLE', 'Too many others are changing a secret. Try again.');
  }

  return {
    async get(key) {
      const keys = await record.open({ writes: false });
      const entry = entryOf(keys, key);
      const stored = await store.get(entry);
      if (stored === undefined) return undefined;
      const value = open(keys, entry, stored);
      if (typeof value === 'string') return value;
      throw unreadable(
        `The store's entry ${entry} is damaged, or was copied from another. Set that secret again, or delete the entry.`,
      );
    },
    async set(key, value) {
      const keys = await record.open({ writes: true });
      const entry = entryOf(keys, key);
      await write(key, entry, (current) => {
        // What is damaged may be replaced, but not what another key or a later release can read.
        open(keys, entry, current);
        return { version: FORMAT_VERSION, ...seal(operatorKeys[0].sealing, entry, value) };
      });
    },
    async delete(key) {
      await write(key, entryOf(await record.open({ writes: false }), key), () => undefined);
    },
    async withLock(key, work) {
      const { naming } = await record.open({ writes: true });
      return locks.run(hiddenName(naming, key), async (isLastHolder) => {
        const lock = { folder: folderOf(key), isLastHolder };
        held.add(lock);
        try {
          return await work();
        } finally {
          held.delete(lock);
        }
      });
    },
  };
}

function folderOf(key: string): string {
  return key.slice(0, key.lastIndexOf('/') + 1);
}

function entryOf({ naming }: OpenKeys, key: string): string {
  return `secrets/values/${hiddenName(naming, key)}`;
}

/** Gives `undefined` for an entry that is absent or damaged. */
function open({ reading }: OpenKeys, entry: string, stored: unknown): unknown {
  refuseLaterVersion(stored, entry);
  const sealed = sealedSchema.safeParse(stored).data;
  if (!sealed) return undefined;
  const key = reading.get(sealed.key);
  if (key) return unseal(key, entry, sealed);
  throw unreadable(
    'A secret was encrypted with a key that this process lacks. Add the key that the other replicas have to its list of secret keys.',
  );
}

function lostLock(): ToolyardError {
  const message =
    'Another process took over the lock of a secret while this one was stalled, so the secret was left as it is. Try again.';
  return new ToolyardError('UNAVAILABLE', message);
}
