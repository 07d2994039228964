import { resolve } from 'node:path';
import { isJsonObject, type SecretStore } from '@toolyard/core';
import { keyName } from './key-name.js';
import { lockQueue } from './lock-queue.js';
import { damaged, FORMAT_VERSION, readVersioned } from './versioned-file.js';
import { writeFileAtomic } from './write-file-atomic.js';

/** Secrets in one JSON file that only the user can read. They are not encrypted. */
export function fileSecretStore(file: string): SecretStore {
  const path = resolve(file);
  const locked = lockQueue();

  function write(key: string, value: string | undefined): Promise<void> {
    return locked(path, async () => {
      const secrets = await readSecrets(path);
      if (value !== undefined) secrets.set(key, value);
      else if (!secrets.delete(key)) return;
      const content = { version: FORMAT_VERSION, secrets: Object.fromEntries(secrets) };
      await writeFileAtomic(path, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600 });
    });
  }

  return {
    get: async (key) => (await readSecrets(path)).get(key),
    set: write,
    delete: (key) => write(key, undefined),
    withLock: (key, work) => locked(`${path}.${keyName(key)}`, work),
  };
}

async function readSecrets(path: string): Promise<Map<string, string>> {
  const content = (await readVersioned(path)) ?? { secrets: {} };
  if (!isJsonObject(content.secrets)) throw damaged(path, 'its `secrets` is not an object');
  const secrets = new Map<string, string>();
  for (const [key, value] of Object.entries(content.secrets)) {
    if (typeof value !== 'string') throw damaged(path, `the value of "${key}" is not in quotes`);
    secrets.set(key, value);
  }
  return secrets;
}
