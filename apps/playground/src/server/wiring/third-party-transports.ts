import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Problem } from '@toolyard/config';
import { isJsonObject, messageOf, parseSection, type Transport } from '@toolyard/core';
import { resolve as resolveImport } from 'import-meta-resolve';
import * as z from 'zod';

const item = z.preprocess(
  (given) => (typeof given === 'string' ? { package: given } : given),
  z.strictObject({ package: z.string().min(1), options: z.unknown().optional() }),
);
const manifest = z.object({
  name: z.string().default(''),
  main: z.string().default('index.js'),
  exports: z.unknown().optional(),
});

/** Imports the packages of a `transports` section. One that fails becomes a problem. */
export async function loadTransports(
  raw: unknown,
  baseFolder: string,
): Promise<{ transports: Transport[]; problems: Problem[] }> {
  const transports: Transport[] = [];
  const problems: Problem[] = [];
  for (const wanted of parseSection('transports', z.array(item), [raw ?? []].flat())) {
    try {
      const { default: exported } = await import(await urlOf(wanted.package, baseFolder));
      const made: unknown =
        typeof exported === 'function' ? await exported(wanted.options ?? undefined) : exported;
      if (!isTransport(made)) throw new Error('Its default export must give a transport.');
      transports.push(made);
    } catch (error) {
      const message = `The transport "${wanted.package}" did not load: ${messageOf(error)}`;
      problems.push({ severity: 'error', message });
    }
  }
  return { transports, problems };
}

async function urlOf(name: string, baseFolder: string): Promise<string> {
  const inside = (folder: string): string => pathToFileURL(join(folder, 'package.json')).href;
  if (!/^[./]|^\w:/.test(name)) return resolveImport(name, inside(baseFolder));
  const path = resolve(baseFolder, name);
  const file = join(path, 'package.json');
  if (!existsSync(file)) return pathToFileURL(path).href;
  const own = manifest.parse(JSON.parse(await readFile(file, 'utf8')));
  return resolveImport(own.exports ? own.name : `./${own.main}`, inside(path));
}

function isTransport(value: unknown): value is Transport {
  return isJsonObject(value) && value.apiVersion === 1 && typeof value.connect === 'function';
}
