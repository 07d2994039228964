import { resolve } from 'node:path';
import { isJsonObject, type JsonObject, type SecretStore, ToolyardError } from '@toolyard/core';
import { type Lease, withFileLock, withLease } from './file-lock.js';
import { keyName } from './key-name.js';
import { sharedReads } from './shared-reads.js';
import { updateFile } from './update-file.js';
import { damaged, FORMAT_VERSION, parseVersioned } from './versioned-file.js';
import { writeQueue } from './write-queue.js';

/** A secret store whose locks can also serve one that has none. */
export interface FileSecretStore extends SecretStore {
  /**
   * Runs a write to that other store. If it comes from work under `withLock(key)` that has lost the
   * lock, it rejects with `UNAVAILABLE` instead.
   */
  unlessLockLost(key: string, write: () => Promise<void>): Promise<void>;
}

/** Secrets in one JSON file that only the user can read. They are not encrypted. */
export function fileSecretStore(file: string): FileSecretStore {
  const path = resolve(file);
  const inTurn = writeQueue();
  const read = sharedReads(path, (bytes) => secretsIn(parseVersioned(bytes, path), path));
  const leases = new Map<string, Lease>();

  async function confirmLock(key: string): Promise<void> {
    const lease = leases.get(key);
    if (!lease || (await lease.isHeld())) return;
    throw new ToolyardError(
      'UNAVAILABLE',
      `Another process took over the lock of the secret ${JSON.stringify(key)} while this one was suspended, so the secret was left as it is. Try again.`,
    );
  }

  function write(key: string, value: string | undefined): Promise<void> {
    return inTurn(path, () =>
      updateFile(path, async (bytes) => {
        await confirmLock(key);
        const secrets = secretsIn(parseVersioned(bytes, path), path);
        if (value !== undefined) secrets.set(key, value);
        else if (!secrets.delete(key)) return bytes;
        const content = { version: FORMAT_VERSION, secrets: Object.fromEntries(secrets) };
        return `${JSON.stringify(content, null, 2)}\n`;
      }),
    );
  }

  function withLock<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const keyPath = `${path}.${keyName(key)}`;
    return inTurn(keyPath, () =>
      withLease(keyPath, async (lease) => {
        // The last holder may have confirmed its lock and not yet have committed. Once the file's
        // own lock has been taken, it either has or no longer can, so `work` reads the last word.
        await inTurn(path, () => updateFile(path, (bytes) => bytes));
        leases.set(key, lease);
        try {
          return await work();
        } finally {
          leases.delete(key);
        }
      }),
    );
  }

  return {
    get: async (key) => (await read()).get(key),
    set: write,
    delete: (key) => write(key, undefined),
    withLock,
    unlessLockLost(key, writeElsewhere) {
      if (!leases.has(key)) return writeElsewhere();
      return inTurn(path, () => withFileLock(path, () => confirmLock(key).then(writeElsewhere)));
    },
  };
}

function secretsIn(content: JsonObject | undefined, path: string): Map<string, string> {
  const secrets = new Map<string, string>();
  if (!content) return secrets;
  if (!isJsonObject(content.secrets)) throw damaged(path, 'its `secrets` is not an object');
  for (const [key, value] of Object.entries(content.secrets)) {
    if (typeof value !== 'string') throw damaged(path, `the value of "${key}" is not in quotes`);
    secrets.set(key, value);
  }
  return secrets;
}
