import { isJsonObject } from '@toolyard/core';
import { decodeText } from '@toolyard/sdk/text';
import { z } from 'zod';
import { pluginName, pluginVersion } from '../manifest/manifest-schema.js';

const HASH = 'must be the SHA-256 of the archive in hexadecimal';

export const indexEntry = z.object(
  {
    name: pluginName,
    version: pluginVersion,
    url: z.string('must be the address of a .tgz archive'),
    sha256: z
      .string(HASH)
      .regex(/^[0-9a-f]{64}$/i, HASH)
      .toLowerCase(),
  },
  'must have name, version, url and sha256',
);

export type IndexEntry = z.infer<typeof indexEntry>;

/** The entries of an index, each still to be checked. Throws when it is not an index. */
export function parseIndex(bytes: Uint8Array): unknown[] {
  // Trimming also drops a second byte order mark.
  const index: unknown = JSON.parse(decodeText(bytes).text.trimStart());
  const { version = 1, plugins } = isJsonObject(index) ? index : {};
  if (version !== 1) {
    throw new Error(`the index has version ${JSON.stringify(version)}, and this Toolyard reads 1`);
  }
  if (!Array.isArray(plugins)) throw new Error('the index has no `plugins` list');
  return plugins;
}
