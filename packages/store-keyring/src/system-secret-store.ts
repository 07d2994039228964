import { resolve } from 'node:path';
import { messageOf, type SecretStore, ToolyardError } from '@toolyard/core';
import { fileSecretStore } from '@toolyard/sdk/node';
import { type KeyringSecretStoreOptions, keyringSecretStore, secretsFile } from './keyring.js';

/** The Windows Credential Manager holds 2,560 bytes of UTF-16 an entry. */
const MAX_WINDOWS_LENGTH = 1280;
/** How long a keyring counts as absent. Its service may only be slow to start. */
const ABSENT_MS = 10_000;

/** Options of `systemSecretStore`. */
export interface SystemSecretStoreOptions extends KeyringSecretStoreOptions {
  /** The file for when there is no keyring. Default `secrets.json` in Toolyard's home. */
  file?: string;
}

/** A secret store that can say where it keeps secrets. */
export interface SystemSecretStore extends SecretStore {
  /** Where new secrets go, for people to read: `the system keyring`, or the file's path. */
  location(): Promise<string>;
}

/**
 * Secrets in the keyring where there is one and `TOOLYARD_KEYRING` is not `off`, and else in a file
 * that only the user can read. Nothing is loaded or asked until a secret is needed.
 */
export function systemSecretStore(options: SystemSecretStoreOptions = {}): SystemSecretStore {
  const path = resolve(options.file ?? secretsFile());
  const file = fileSecretStore(path);
  let found: Promise<SecretStore | undefined> | undefined;
  let lookAgainAt = 0;
  let hasWarned = false;

  // This machine may well have a keyring, with secrets in it that are now passed over.
  function warnOfNoLibrary(reason: string): void {
    const message = `${reason} Until then, secrets are kept in ${path}. Set TOOLYARD_KEYRING=off to accept that.`;
    if (!hasWarned) process.emitWarning(message, 'ToolyardWarning');
    hasWarned = true;
  }

  function keyring(): Promise<SecretStore | undefined> {
    if (found && performance.now() < lookAgainAt) return found;
    lookAgainAt = Number.POSITIVE_INFINITY;
    found = findKeyring(options, warnOfNoLibrary).then(
      (store) => {
        if (!store) lookAgainAt = performance.now() + ABSENT_MS;
        return store;
      },
      (error: unknown) => {
        lookAgainAt = 0;
        throw error;
      },
    );
    return found;
  }

  return {
    // A save to the keyring clears the file, so a value in the file is always the newer one.
    get: async (key) => (await file.get(key)) ?? (await keyring())?.get(key),
    async set(key, value) {
      const store = await keyring();
      const fits = process.platform !== 'win32' || value.length <= MAX_WINDOWS_LENGTH;
      if (store && fits) {
        await file.unlessLockLost(key, () => store.set(key, value));
        await file.delete(key);
      } else {
        await file.set(key, value);
        if (store) await file.unlessLockLost(key, () => store.delete(key));
      }
    },
    async delete(key) {
      const store = await keyring();
      if (store) await file.unlessLockLost(key, () => store.delete(key));
      await file.delete(key);
    },
    withLock: (key, work) => file.withLock(key, work),
    location: async () => ((await keyring()) ? 'the system keyring' : path),
  };
}

function findKeyring(
  options: KeyringSecretStoreOptions,
  onNoLibrary: (reason: string) => void,
): Promise<SecretStore | undefined> {
  if (process.env.TOOLYARD_KEYRING === 'off') return Promise.resolve(undefined);
  const store = keyringSecretStore(options);
  // Looking for an entry that is not there needs no unlocking, so a failure means no keyring.
  return store.get('toolyard-keyring-probe').then(
    () => store,
    (error: unknown) => {
      // That the process is out of file descriptors says nothing of the keyring.
      if (/too many (open )?files/i.test(messageOf(error))) throw error;
      if (error instanceof ToolyardError && error.code === 'CONFIG_INVALID')
        onNoLibrary(error.message);
      return undefined;
    },
  );
}
