import type { Config, ConfigOptions } from './config.js';
import { beginReading } from './reading.js';
import { PARSERS } from './syntax/parse-tree.js';

/**
 * Reads a config of any dialect from YAML, JSON or TOML, or from the object that they stand for.
 * Throws `CONFIG_INVALID` if none of it can be read; a bad entry is only reported in the result.
 */
export function parseConfig(
  source: string | Uint8Array | object,
  options: ConfigOptions = {},
): Config {
  const reading = beginReading(source, options);
  return 'syntax' in reading ? reading.finish(PARSERS[reading.syntax]) : reading;
}
