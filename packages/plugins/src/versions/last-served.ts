import { cacheStore, type Store } from '@toolyard/core';
import semver from 'semver';
import { z } from 'zod';
import type { PluginManifest } from '../manifest/manifest.js';
import { pluginVersion } from '../manifest/manifest-schema.js';
import { breakingChanges } from '../schema/breaking-changes.js';

const schema = z.record(z.string(), z.unknown());

const record = z.object({
  version: z.literal(1),
  served: z.object({ version: pluginVersion, input: schema, output: schema.optional() }),
});

/**
 * Remembers the schemas that now serve. Resolves with a warning if they break the callers of a
 * lower version that served before, which this host may never have seen.
 */
export async function noteServed(
  store: Store,
  manifest: PluginManifest,
): Promise<string | undefined> {
  const { name, version, input, output } = manifest;
  const key = `plugins/served/${name}`;
  const cache = cacheStore(store);
  const stored = await cache.get(key);
  const before = record.safeParse(stored).data?.served;
  const next = { version: 1, served: { version, input, output } };
  if (JSON.stringify(stored) === JSON.stringify(next)) return undefined;
  await cache.set(key, next);
  const changes =
    before && semver.lt(before.version, version) ? breakingChanges(before, manifest) : [];
  if (changes.length === 0) return undefined;
  return `Plugin ${name} ${version} breaks callers of ${before?.version}: ${changes.join('; ')}. It serves because that version is gone; put it back to have this one withheld.`;
}
