import { dirname, resolve } from 'node:path';
import type { Config } from '@toolyard/config';
import { anchorPaths, loadConfig, parseConfigAsync } from '@toolyard/config/host';
import { ToolyardError } from '@toolyard/core';
import type { ToolyardOptions } from '../options.js';
import type { BuiltSections } from '../sections/built-sections.js';
import { sectionKeys } from '../sections/read-section.js';
import { type ConfigPart, mergeConfigs } from './merge-configs.js';

type Source = Pick<
  ToolyardOptions,
  'config' | 'workingDirectory' | 'transports' | 'builtins' | 'platforms'
>;

/** The files of a config that is given as a path or a list of paths, in order. */
export function filesOf({ config, workingDirectory }: Source): string[] {
  const given: unknown[] =
    typeof config === 'string' || Array.isArray(config) ? [config].flat() : [];
  // Any other list is content, which the parser refuses.
  if (!given.every((path) => typeof path === 'string')) return [];
  return given.map((path) => (workingDirectory ? resolve(workingDirectory, path) : path));
}

/** `check` may refuse each file, or the content that is given in place of files. */
export async function readConfig(source: Source, check?: (one: Config) => void): Promise<Config> {
  const { config, workingDirectory, transports = [], builtins = [], platforms = [] } = source;
  const options = {
    sections: sectionKeys(),
    workingDirectory,
    types: transports.map(({ type }) => type),
    builtins: [...builtins, ...platforms].map(({ name }) => name),
  };
  const parts: ConfigPart[] = [];
  for (const file of filesOf(source)) parts.push({ file, config: await loadConfig(file, options) });
  if (parts.length <= 1) {
    const content = Array.isArray(config) && config.length === 0 ? undefined : config;
    const one =
      parts[0]?.config ?? (await parseConfigAsync(content ?? { extensions: {} }, options));
    check?.(one);
    return one;
  }
  for (const part of parts) check?.(part.config);
  return mergeConfigs(
    parts.map(({ file, config }) => ({
      file,
      config: anchorPaths(config, dirname(resolve(file))),
    })),
  );
}

/** At a reload, a file that is empty or no config at all is more likely an accident than a wish to stop everything. */
export function readNextConfig(source: Source): Promise<Config> {
  return readConfig(source, ({ extensions, invalid, sections, problems }) => {
    const isBlank = extensions.length + invalid.length + Object.keys(sections).length === 0;
    if (isBlank && problems.some(({ extension }) => extension === undefined))
      throw new ToolyardError('CONFIG_INVALID', problems.map(({ message }) => message).join(' '));
  });
}

/** A config for sections that are built from `baseFolder`, although its file may lie elsewhere. */
export function anchoredFor(
  baseFolder: string | undefined,
  config: Config,
  source: Source,
): Config {
  const folder = baseFolderOf(source);
  const isElsewhere = filesOf(source).length === 1 && folder !== baseFolder;
  return isElsewhere ? anchorPaths(config, folder) : config;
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

/** Where the relative paths of the config's sections start. Merged files have none left. */
export function baseFolderOf(source: Source): string {
  const file = filesOf(source).at(-1);
  return file === undefined ? resolve(source.workingDirectory ?? '') : dirname(resolve(file));
}
