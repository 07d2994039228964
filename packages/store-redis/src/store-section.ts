import type { Store } from '@toolyard/core';
import { expandVariables } from '@toolyard/core/variables';
import { type BuiltSection, defineSection, type SectionContext } from '@toolyard/sdk/sections';
import * as z from 'zod';
import { redisStore } from './redis-store.js';

const settings = z.strictObject(
  {
    redis: z
      .string('write a URL such as redis://localhost:6379, or ${env:NAME}')
      .describe('The URL. It may hold ${env:NAME}.'),
    prefix: z.string().nullish().describe('Begins every key. Default "toolyard:".'),
  },
  'write a map with the keys redis and prefix',
);

/** The `store` section. It builds the `store` for a manager's options, unless it is absent. */
export const storeSection = defineSection({
  name: 'store',
  schema: settings.optional().describe('Keeps state in Redis, where replicas share it.'),
  async build(
    given,
    { environment = process.env, secrets }: SectionContext,
  ): Promise<BuiltSection & { store?: Store }> {
    if (!given) return {};
    const url = await expandVariables(given.redis, 'store.redis', { environment, secrets });
    const store = redisStore({ url, prefix: given.prefix ?? undefined });
    return { store, close: () => store.close() };
  },
});
