import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Config } from '@toolyard/config';
import {
  memorySecretStore,
  parseSection,
  type SecretStore,
  type Store,
  ToolyardError,
} from '@toolyard/core';
import { memory } from '@toolyard/extensions';
import { fileStore, toolyardHome } from '@toolyard/sdk/node';
import { systemSecretStore } from '@toolyard/store-keyring';
import type { BuiltinDefinition } from '@toolyard/transport-builtin';
import * as z from 'zod';

type Defer = (cleanup: () => unknown) => void;

/** Where a manager keeps things. */
export interface Home {
  /** Absent keeps all state in memory. */
  store?: Store;
  secrets: SecretStore;
  memory: BuiltinDefinition;
  /** Where the relative paths of the config's sections start. */
  baseFolder: string;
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
  const store = sections.store
    ? await openRedis(sections.store, secrets, defer)
    : fileStore(join(toolyardHome(), 'state'));
  return { store, secrets, memory: memory(), baseFolder: dirname(file) };
}

async function openRedis(raw: unknown, secrets: SecretStore, defer: Defer): Promise<Store> {
  const shape = z.strictObject({ redis: z.string(), prefix: z.string().optional() });
  const { redis, prefix } = parseSection('store', shape, raw);
  const reference = /\$\{(?:env:)?(\w+)\}/g;
  const values = new Map<string, string>();
  for (const [, name = ''] of redis.matchAll(reference)) {
    const value = process.env[name] ?? (await secrets.get(name));
    if (value === undefined) {
      throw new ToolyardError('CONFIG_INVALID', `store.redis needs the variable ${name}. Set it.`);
    }
    values.set(name, value);
  }
  const { redisStore } = await import('@toolyard/store-redis');
  const url = redis.replace(reference, (_, name: string) => values.get(name) ?? '');
  const store = redisStore({ url, prefix });
  defer(() => store.close());
  return store;
}
