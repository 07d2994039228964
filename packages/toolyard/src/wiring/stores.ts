import { join } from 'node:path';
import { parseSection, type SecretStore, type Store, ToolyardError } from '@toolyard/core';
import { fileStore, toolyardHome } from '@toolyard/sdk/node';
import * as z from 'zod';

const section = z
  .strictObject(
    {
      redis: z.string('write a URL such as redis://localhost:6379, or ${env:NAME}'),
      prefix: z.string().optional(),
    },
    'write a map with the keys redis and prefix',
  )
  .optional();

export function parseStoreSection(raw: unknown): z.output<typeof section> {
  return parseSection('store', section, raw);
}

/** The store that the config asks for: files under Toolyard's home, unless it names a Redis. */
export async function openStore(
  raw: unknown,
  secrets: SecretStore,
  environment: Readonly<Record<string, string | undefined>>,
): Promise<Store & { close?(): Promise<void> }> {
  const config = parseStoreSection(raw);
  if (!config) return fileStore(join(toolyardHome(), 'state'));
  // Splitting on the references leaves their names at the odd places.
  const parts = config.redis.split(/\$\{(?:env:)?(\w+)\}/).map(async (part, index) => {
    const value = index % 2 === 0 ? part : (environment[part] ?? (await secrets.get(part)));
    if (value !== undefined) return value;
    throw new ToolyardError(
      'CONFIG_INVALID',
      `store.redis needs ${part}. Set it in the environment or with "toolyard secret set ${part}".`,
    );
  });
  const url = (await Promise.all(parts)).join('');
  const { redisStore } = await import('@toolyard/store-redis');
  return redisStore({ url, prefix: config.prefix });
}
