import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Problem } from '@toolyard/config';
import { isJsonObject, messageOf, parseSection, type Transport } from '@toolyard/core';
import * as z from 'zod';

const hint = 'write a list of package names or paths, each alone or as { package, options }';
const entry = z.union(
  [
    z
      .string()
      .min(1)
      .transform((name) => ({ package: name, options: undefined })),
    z.strictObject({ package: z.string().min(1), options: z.unknown().optional() }),
  ],
  hint,
);
const section = z.preprocess(
  (raw) => (typeof raw === 'string' ? [raw] : (raw ?? [])),
  z.array(entry, hint),
);
const manifest = z.object({
  name: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
});

export function parseTransportsSection(raw: unknown): z.output<typeof section> {
  return parseSection('transports', section, raw);
}

/** Loads the packages that `transports:` names. One that fails costs only the entries of its type. */
export async function loadTransports(
  raw: unknown,
  baseFolder: string,
): Promise<{ transports: Transport[]; problems: Problem[] }> {
  const transports: Transport[] = [];
  const problems: Problem[] = [];
  for (const { package: name, options } of parseTransportsSection(raw)) {
    try {
      const { default: exported } = await import(await locate(name, baseFolder));
      const transport: unknown =
        typeof exported === 'function' ? await exported(options ?? undefined) : exported;
      if (!isTransport(transport)) {
        throw new Error(
          'its default export must be a transport of apiVersion 1, or a function that returns one',
        );
      }
      transports.push(transport);
    } catch (error) {
      const message = `The transport "${name}" could not be loaded: ${messageOf(error)}. Check that it is built, and installed in or above ${baseFolder}.`;
      problems.push({ severity: 'error', message });
    }
  }
  return { transports, problems };
}

async function locate(name: string, baseFolder: string): Promise<string> {
  const { resolve: resolveImport } = await import('import-meta-resolve');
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
