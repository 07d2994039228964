import { stringify } from 'yaml';
import type { Config } from './config.js';

/** Writes a config as the text of a `toolyard.yaml`. Secrets are kept: see `maskConfig`. */
export function formatConfig(
  config: Pick<Config, 'extensions'> & Partial<Pick<Config, 'sections' | 'searchPaths'>>,
): string {
  const extensions = new Map(
    config.extensions.map(({ name, enabled, ...fields }) => [
      name,
      { ...fields, ...(enabled === false && { enabled }) },
    ]),
  );
  const paths = config.searchPaths?.length ? { search_paths: config.searchPaths } : {};
  return stringify(
    { version: 1, ...paths, extensions, ...config.sections },
    { aliasDuplicateObjects: false, lineWidth: 0 },
  );
}
