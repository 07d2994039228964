import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { isJsonObject } from '@toolyard/core';
import type { Config } from './config.js';

/** The settings whose paths count from the folder of their file. */
const PATHS = [
  ['plugins', 'paths'],
  ['plugins', 'scan'],
  ['guards', 'malware', 'offline'],
];

/** The config with those paths made absolute, so that it can be merged or saved in another folder. */
export function anchorPaths(config: Config, folder: string): Config {
  const anchored = (path: string) => (/^~(?:$|[/\\])/.test(path) ? path : resolve(folder, path));
  const located = (name: string) => locate(name, folder);
  let sections = changed(config.sections, ['transports'], located);
  sections = changed(sections, ['transports', 'package'], located);
  for (const path of PATHS) sections = changed(sections, path, anchored);
  return { ...config, sections: isJsonObject(sections) ? sections : {} };
}

/** A copy with each text at that path changed. A list stands for each of its items. */
function changed(
  value: unknown,
  path: readonly string[],
  change: (text: string) => string,
): unknown {
  if (Array.isArray(value)) return value.map((item) => changed(item, path, change));
  const [key, ...rest] = path;
  if (key === undefined) return typeof value === 'string' && value !== '' ? change(value) : value;
  if (!isJsonObject(value) || !(key in value)) return value;
  return { ...value, [key]: changed(value[key], rest, change) };
}

/** A transport's path, or the path of its package as that is installed for this folder. */
function locate(name: string, folder: string): string {
  if (name.startsWith('.') || isAbsolute(name)) return resolve(folder, name);
  if (name.startsWith('file:')) return name;
  const require = createRequire(join(folder, 'package.json'));
  const places = (require.resolve.paths(name) ?? []).map((modules) => join(modules, name));
  const installed = places.find((place) => existsSync(join(place, 'package.json')));
  if (installed) return installed;
  try {
    return require.resolve(name);
  } catch {
    // Loading it says that it is not there, where its bare name might find another file's package.
    return join(folder, 'node_modules', name);
  }
}
