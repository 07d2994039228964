import { dirname, resolve } from 'node:path';
import { type Config, loadConfig, parseConfig } from '@toolyard/config';
import { ToolyardError } from '@toolyard/core';
import type { ToolyardOptions } from '../options.js';
import { sectionKeys } from '../sections/read-section.js';

type Source = Pick<
  ToolyardOptions,
  'config' | 'workingDirectory' | 'transports' | 'builtins' | 'platforms'
>;

export async function readConfig(source: Source): Promise<Config> {
  const { config, workingDirectory, transports = [], builtins = [], platforms = [] } = source;
  const options = {
    sections: sectionKeys(),
    workingDirectory,
    types: transports.map(({ type }) => type),
    builtins: [...builtins, ...platforms].map(({ name }) => name),
  };
  if (typeof config !== 'string') return parseConfig(config ?? { extensions: {} }, options);
  return loadConfig(workingDirectory ? resolve(workingDirectory, config) : config, options);
}

/** At a reload, a file that is empty or no config at all is more likely an accident than a wish to stop everything. */
export async function readNextConfig(source: Source): Promise<Config> {
  const config = await readConfig(source);
  const { extensions, invalid, sections, problems } = config;
  const isBlank = extensions.length + invalid.length + Object.keys(sections).length === 0;
  if (isBlank && problems.some(({ extension }) => extension === undefined))
    throw new ToolyardError('CONFIG_INVALID', problems.map(({ message }) => message).join(' '));
  return config;
}

/** Where the relative paths of the config's sections start. */
export function baseFolderOf({ config, workingDirectory = '' }: Source): string {
  return typeof config === 'string'
    ? dirname(resolve(workingDirectory, config))
    : resolve(workingDirectory);
}
