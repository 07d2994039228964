import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isJsonObject, type Transport } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import * as z from 'zod';

const loadResolver = lazyImport(() => import('import-meta-resolve'));

const manifest = z.object({
  name: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
});

/** Imports a package, by name or path, whose default export is a transport or makes one. */
export async function importTransport(
  name: string,
  options: unknown,
  baseFolder: string,
): Promise<Transport> {
  const { default: exported } = await lazyImport(
    async () => import(/* @vite-ignore */ /* webpackIgnore: true */ await locate(name, baseFolder)),
  )();
  const transport: unknown =
    typeof exported === 'function' ? await exported(options ?? undefined) : exported;
  if (isTransport(transport)) return transport;
  throw new Error(
    'its default export must be a transport of apiVersion 1, or a function that returns one',
  );
}

async function locate(name: string, baseFolder: string): Promise<string> {
  const { resolve: resolveImport } = await loadResolver();
  const from = (folder: string): string => pathToFileURL(join(folder, 'package.json')).href;
  if (!name.startsWith('.') && !isAbsolute(name)) return resolveImport(name, from(baseFolder));
  const path = resolve(baseFolder, name);
  if (!existsSync(join(path, 'package.json'))) return pathToFileURL(path).href;
  const found = manifest.parse(JSON.parse(readFileSync(join(path, 'package.json'), 'utf8')));
  // A package with `exports` can import itself by its own name.
  if (found.name && found.exports) return resolveImport(found.name, from(path));
  return pathToFileURL(join(path, found.main ?? 'index.js')).href;
}

function isTransport(value: unknown): value is Transport {
  return (
    isJsonObject(value) &&
    value.apiVersion === 1 &&
    typeof value.type === 'string' &&
    typeof value.connect === 'function'
  );
}
