import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type * as Keyring from '@napi-rs/keyring';
import { messageOf, type SecretStore, ToolyardError } from '@toolyard/core';
import { lazyImport, notInBundle } from '@toolyard/sdk';
import { fileSecretStore, hasCode, toolyardHome } from '@toolyard/sdk/node';

// Named apart from its import, so that bundlers leave it out. Its native addon would fail their builds.
const LIBRARY = '@napi-rs/keyring';
const loadKeyring = lazyImport<typeof Keyring>(() =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ LIBRARY).catch((cause: unknown) => {
    if (!hasCode(cause, 'ERR_MODULE_NOT_FOUND')) throw cause;
    throw notInBundle('The system keyring', '@toolyard/store-keyring', cause);
  }),
);

/** Options of `keyringSecretStore`. */
export interface KeyringSecretStoreOptions {
  /** The service under which entries are filed. Default `toolyard`, plus any `TOOLYARD_HOME`. */
  service?: string;
}

/** Secrets in the macOS Keychain, the Windows Credential Manager or Linux's Secret Service. */
export function keyringSecretStore(options: KeyringSecretStoreOptions = {}): SecretStore {
  const service = options.service ?? defaultService();
  const locks = fileSecretStore(secretsFile());

  async function use<Result>(
    verb: string,
    key: string,
    work: (entry: Keyring.AsyncEntry) => Promise<Result>,
  ): Promise<Result> {
    try {
      const keyring = await loadKeyring();
      // Left to choose, the library takes the kernel's keyring, which a reboot empties.
      return await work(
        new keyring.AsyncEntry(service, entryName(key), { linux: { store: 'secret-service' } }),
      );
    } catch (error) {
      if (error instanceof ToolyardError) throw error;
      throw new ToolyardError(
        'UNAVAILABLE',
        `The keyring could not ${verb} the secret ${JSON.stringify(key)}: ${messageOf(error)}. ` +
          'Unlock the keyring, or set TOOLYARD_KEYRING=off to keep secrets in a file.',
        { cause: error },
      );
    }
  }

  return {
    get: async (key) => (await use('read', key, (entry) => entry.getPassword())) ?? undefined,
    set: (key, value) =>
      locks.unlessLockLost(key, () => use('save', key, (entry) => entry.setPassword(value))),
    delete: (key) =>
      locks.unlessLockLost(key, async () => {
        await use('delete', key, (entry) => entry.deleteCredential());
      }),
    // Keyrings have no locks. Those of the file store also hold against processes with no keyring.
    withLock: (key, work) => locks.withLock(key, work),
  };
}

/**
 * A caller's key holds its id, which may be of any length. Windows limits the length of a name and
 * ignores its case, so that two callers could meet in one entry.
 */
function entryName(key: string): string {
  if (!key.startsWith('callers/')) return key;
  return `callers/${createHash('sha256').update(key).digest('hex')}`;
}

export function secretsFile(): string {
  return join(toolyardHome(), 'secrets.json');
}

/** Each home has secrets of its own, as it has the rest of its state. */
function defaultService(): string {
  return process.env.TOOLYARD_HOME ? `toolyard:${toolyardHome()}` : 'toolyard';
}
