import { existsSync } from 'node:fs';
import {
  type ExtensionConfig,
  extensionKey,
  type SecretStore,
  ToolyardError,
} from '@toolyard/core';

import type { Session } from '../cli/session.js';

/** How the start of a new entry went. */
export type Trial =
  | { outcome: 'started'; toolCount?: number }
  | { outcome: 'needs-login' | 'needs-caller' }
  | { outcome: 'failed'; error: ToolyardError };

/**
 * Starts the entry, and no other, under the guards and the container of the config. The malware
 * check is one of those guards. Rejects if a guard refuses it.
 */
export async function tryEntry(
  session: Session,
  entry: ExtensionConfig,
  secrets: SecretStore,
): Promise<Trial> {
  // Only a caller's credential gives a new entry `per`.
  if (entry.per) return { outcome: 'needs-caller' };
  const { output, signal } = session;
  const configFiles = session.config.toEditWith();
  const files = configFiles.filter((file) => existsSync(file));
  const isItsOwn = (name = '') => extensionKey(name) === extensionKey(entry.name);
  const manager = await session.open(
    { config: files.length > 0 ? files : { extensions: {} }, configFiles, lazy: true, secrets },
    ({ message, extension }) => isItsOwn(extension) && output.warn(message),
  );
  output.activity(`Starting ${entry.name}…`);
  try {
    await manager.addExtension({ ...entry, lazy: false });
    const { toolCount } = manager.status().find(({ name }) => isItsOwn(name)) ?? {};
    return { outcome: 'started', toolCount };
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof ToolyardError) || error.code === 'BLOCKED') throw error;
    if (error.code === 'AUTH_REQUIRED' && error.details?.login) return { outcome: 'needs-login' };
    return {
      outcome: 'failed',
      error: new ToolyardError(error.code, manager.redact(error.message)),
    };
  } finally {
    output.activity(undefined);
    await manager.close();
  }
}

/** The store as it will be once these secrets are saved. */
export function withSecrets(store: SecretStore, secrets: ReadonlyMap<string, string>): SecretStore {
  return {
    get: async (key) => secrets.get(key) ?? store.get(key),
    set: (key, value) => store.set(key, value),
    delete: (key) => store.delete(key),
    withLock: (key, work) => store.withLock(key, work),
  };
}
