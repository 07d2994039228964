import { lazyImport } from '@toolyard/sdk';
import type { Config, ConfigOptions } from './config.js';
import { readBounded } from './read-file.js';
import { beginReading } from './reading.js';
import type { Parser, Syntax } from './syntax/syntax-of.js';

const LOAD_PARSER: Record<Syntax, () => Promise<Parser>> = {
  json: lazyImport(async () => (await import('./syntax/json-tree.js')).jsonTree),
  toml: lazyImport(async () => (await import('./syntax/toml-tree.js')).tomlTree),
  yaml: lazyImport(async () => (await import('./syntax/yaml-tree.js')).yamlTree),
};

/** Reads a config file of any dialect. Rejects with `CONFIG_INVALID` if none of it can be read. */
export async function loadConfig(
  path: string,
  options: Omit<ConfigOptions, 'file'> = {},
): Promise<Config> {
  return parseConfigAsync(await readBounded(path), { ...options, file: path });
}

/** The same as `parseConfig`, but it imports only the parser that the source needs, and none for an object. */
export async function parseConfigAsync(
  source: string | Uint8Array | object,
  options: ConfigOptions = {},
): Promise<Config> {
  const reading = beginReading(source, options);
  return 'syntax' in reading ? reading.finish(await LOAD_PARSER[reading.syntax]()) : reading;
}
