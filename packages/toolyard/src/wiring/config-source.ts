import { dirname, resolve } from 'node:path';
import { type Config, loadConfig, parseConfig } from '@toolyard/config';
import { ToolyardError } from '@toolyard/core';
import type { ToolyardOptions } from '../options.js';
import type { BuiltSections } from '../sections/built-sections.js';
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

/**
 * Another client's `type: sse` is read as `legacy_sse` before the packages under `transports` are
 * loaded. If one of those serves `sse`, the entries are read again so that it gets them.
 */
export async function withOwnSse(
  config: Config,
  sections: BuiltSections,
  source: Source,
): Promise<Config> {
  const { transports = [] } = sections.require('transports');
  const isConverted = config.extensions.some(({ type }) => type === 'legacy_sse');
  if (!isConverted || !transports.some(({ type }) => type === 'sse')) return config;
  const all = [...transports, ...(source.transports ?? [])];
  return { ...(await readNextConfig({ ...source, transports: all })), sections: config.sections };
}

/** Where the relative paths of the config's sections start. */
export function baseFolderOf({ config, workingDirectory = '' }: Source): string {
  return typeof config === 'string'
    ? dirname(resolve(workingDirectory, config))
    : resolve(workingDirectory);
}
