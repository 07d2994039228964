import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Config } from '@toolyard/config';
import { memorySecretStore, type SecretStore, type Store } from '@toolyard/core';
import { memory } from '@toolyard/extensions';
import { fileStore, toolyardHome } from '@toolyard/sdk/node';
import { systemSecretStore } from '@toolyard/store-keyring';
import { storeSection } from '@toolyard/store-redis';
import type { BuiltinDefinition } from '@toolyard/transport-builtin';

type Defer = (cleanup: () => unknown) => void;

/** Where a manager keeps things. */
export interface Home {
  /** Absent keeps all state in memory. */
  store?: Store;
  secrets: SecretStore;
  /** For callers' credentials and logins. Default: `secrets`. */
  callerSecrets?: SecretStore;
  /** The keys that encrypt `callerSecrets`, which are to be masked. */
  keys?: readonly string[];
  memory: BuiltinDefinition;
  /** Where the relative paths of the config's sections start. */
  baseFolder: string;
  /** The config file, if there is one. */
  file?: string;
}

/** For the samples and demos: nothing of the user's is read, and nothing outlives the process. */
export async function scratchHome(defer: Defer): Promise<Home> {
  const folder = await mkdtemp(join(tmpdir(), 'toolyard-playground-'));
  defer(() => rm(folder, { recursive: true, force: true }));
  const notes = memory({ folder: join(folder, 'memory') });
  return {
    secrets: memorySecretStore(),
    memory: {
      ...notes,
      create: (context) => notes.create({ ...context, workingDirectory: folder }),
    },
    baseFolder: folder,
  };
}

/** For the user's config: the same saved state, logins and secrets as the CLI has. */
export async function userHome(file: string, { sections }: Config, defer: Defer): Promise<Home> {
  const secrets = systemSecretStore();
  const redis = await storeSection.build(storeSection.parse(sections.store), { secrets });
  defer(() => redis.close?.());
  const store = redis.store ?? fileStore(join(toolyardHome(), 'state'));
  const { callerSecrets, conceal: keys } = redis;
  return { store, secrets, callerSecrets, keys, memory: memory(), baseFolder: dirname(file), file };
}
