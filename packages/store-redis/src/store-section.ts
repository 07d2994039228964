import type { SecretStore, Store } from '@toolyard/core';
import { expandVariables } from '@toolyard/core/variables';
import { encryptedSecretStore } from '@toolyard/sdk/node';
import { type BuiltSection, defineSection, type SectionContext } from '@toolyard/sdk/sections';
import * as z from 'zod';
import { redisStore } from './redis-store.js';

const settings = z.strictObject(
  {
    redis: z
      .string('write a URL such as redis://localhost:6379, or ${env:NAME}')
      .describe('The URL. It may hold ${env:NAME}.'),
    prefix: z.string().nullish().describe('Begins every key. Default "toolyard:".'),
    secret_key: z
      .union([z.string(), z.array(z.string()).min(1)], 'write ${env:NAME}, or a list of them')
      .nullish()
      .describe(
        "Keeps callers' secrets and logins in Redis, encrypted with this key. Write ${env:NAME}. Of a list, the first encrypts and all decrypt.",
      ),
  },
  'write a map with the keys redis, prefix and secret_key',
);

type BuiltStore = BuiltSection & {
  store?: Store;
  callerSecrets?: SecretStore;
  /** The keys, for the host to mask. */
  conceal?: readonly string[];
};

/** The `store` section. It builds a manager's `store` and, given a key, its `callerSecrets`. */
export const storeSection = defineSection({
  name: 'store',
  schema: settings.optional().describe('Keeps state in Redis, where replicas share it.'),
  async build(given, { environment = process.env, secrets }: SectionContext): Promise<BuiltStore> {
    if (!given) return {};
    const url = await expandVariables(given.redis, 'store.redis', { environment, secrets });
    const key: string[] = [];
    for (const written of [given.secret_key ?? []].flat()) {
      const text = await expandVariables(written, 'store.secret_key', { environment, secrets });
      // `${env:OLD_KEY:-}` may stay in the list between rotations.
      if (key.length === 0 || text.trim() !== '') key.push(text.trim());
    }
    const store = redisStore({ url, prefix: given.prefix ?? undefined });
    const callerSecrets = key.length > 0 ? encryptedSecretStore(store, { key }) : undefined;
    return { store, callerSecrets, conceal: key, close: () => store.close() };
  },
});
