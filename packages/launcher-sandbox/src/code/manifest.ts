import { join } from 'node:path';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { statsOf } from '../files/trace.js';
import { readStart } from './read-start.js';

const MAX_BYTES = 1024 * 1024;
const LISTS = ['dependencies', 'optionalDependencies', 'peerDependencies'];
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*$/;

/** The `package.json` of a folder, if it has one. */
export function readManifest(folder: string): JsonObject | undefined {
  const path = join(folder, 'package.json');
  if (!statsOf(path)) return undefined;
  try {
    const manifest: unknown = JSON.parse(readStart(path, MAX_BYTES).trimStart());
    return isJsonObject(manifest) ? manifest : {};
  } catch (error) {
    // Node will say what is wrong with it.
    if (error instanceof SyntaxError) return {};
    throw error;
  }
}

/** What the nearest package in these folders, from the innermost up, depends on. */
export function dependenciesFrom(folders: readonly string[]): string[] {
  const names = new Set<string>();
  for (const folder of folders) {
    const manifest = readManifest(folder);
    for (const name of dependenciesOf(manifest)) names.add(name);
    // A manifest without a name may only set the `type` of a part of a package.
    if (manifest?.name) break;
  }
  return [...names];
}

function dependenciesOf(manifest: JsonObject = {}): string[] {
  const lists = LISTS.map((key) => manifest[key]).filter(isJsonObject);
  return lists.flatMap((list) => Object.keys(list)).filter((name) => PACKAGE_NAME.test(name));
}
