import { dirname, resolve } from 'node:path';
import { type Config, loadConfig, parseConfig } from '@toolyard/config';
import type { ToolyardOptions } from '../options.js';
import { sectionKeys } from '../sections/read-section.js';

type Source = Pick<ToolyardOptions, 'config' | 'workingDirectory'>;

export async function readConfig({ config, workingDirectory }: Source): Promise<Config> {
  const options = { sections: sectionKeys() };
  if (typeof config !== 'string') return parseConfig(config ?? { extensions: {} }, options);
  return loadConfig(workingDirectory ? resolve(workingDirectory, config) : config, options);
}

/** Where the relative paths of the config's sections start. */
export function baseFolderOf({ config, workingDirectory = '' }: Source): string {
  return typeof config === 'string'
    ? dirname(resolve(workingDirectory, config))
    : resolve(workingDirectory);
}
