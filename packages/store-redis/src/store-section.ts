import { type Store, ToolyardError } from '@toolyard/core';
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
    const parts = given.redis.split(/\$\{(?:env:)?(\w+)\}/).map(async (part, index) => {
      const value = index % 2 === 0 ? part : (environment[part] ?? (await secrets?.get(part)));
      if (value !== undefined) return value;
      throw new ToolyardError('CONFIG_INVALID', `store.redis needs ${part}. Set it.`);
    });
    const url = (await Promise.all(parts)).join('');
    const store = redisStore({ url, prefix: given.prefix ?? undefined });
    return { store, close: () => store.close() };
  },
});
