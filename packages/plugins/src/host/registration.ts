import { randomUUID } from 'node:crypto';
import { ToolyardError } from '@toolyard/core';
import type { PluginDeclaration } from '@toolyard/sdk';
import {
  MAX_PACKAGE_BYTES,
  type PluginPackage,
  packageOfFiles,
} from '../discovery/plugin-package.js';
import { readFolder } from '../discovery/read-folder.js';
import type { PluginProblem } from '../manifest/manifest.js';
import { checkManifest } from '../manifest/parse-manifest.js';

const SOURCE = 'registered';

/** A plugin's folder, its files by relative path, or what `definePlugin` gives. */
export type PluginSource =
  | string
  | { files: Readonly<Record<string, string | Uint8Array>> }
  | (((args: never, context: never) => unknown) & { readonly manifest: PluginDeclaration });

/** Reads what is to be registered. Rejects with `CONFIG_INVALID` and every problem. */
export async function readSource(
  source: PluginSource,
  resolve: (path: string) => string,
): Promise<PluginPackage> {
  const read = await (typeof source === 'string'
    ? readFolder(resolve(source))
    : typeof source === 'function'
      ? readDefinition(source)
      : readFiles(source.files));
  if (!Array.isArray(read)) return read;
  const message = read.map((problem) => problem.message).join('\n');
  throw new ToolyardError('CONFIG_INVALID', message, { details: { problems: read } });
}

function readFiles(given: Readonly<Record<string, string | Uint8Array>>) {
  const files = new Map(
    Object.entries(given ?? {}).map(([path, data]) => [path, Buffer.from(data)]),
  );
  if ([...files.values()].reduce((sum, { length }) => sum + length, 0) > MAX_PACKAGE_BYTES) {
    throw new ToolyardError('TOO_LARGE', "A plugin's files may not pass 64 MiB together.");
  }
  return packageOfFiles(files, SOURCE);
}

async function readDefinition(definition: {
  manifest: PluginDeclaration;
}): Promise<PluginPackage | PluginProblem[]> {
  const data = { ...structuredClone(definition.manifest), run: { module: 'definePlugin' } };
  const declared = await checkManifest(
    { data, lineOf: () => undefined },
    'definePlugin',
    () => true,
  );
  if (Array.isArray(declared)) return declared;
  return {
    ...declared,
    source: SOURCE,
    digest: randomUUID(),
    module: { default: definition },
    local: true,
  };
}
