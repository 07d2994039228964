import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { type ExtensionConfig, isJsonObject, ToolyardError } from '@toolyard/core';
import type { Config } from '../config.js';
import { loadConfig } from '../load-config.js';
import { withHome } from '../places.js';
import { codePaths, ifUnreachable, transportPaths } from './code-paths.js';
import { isBoundedDeveloper, serverScripts } from './server-scripts.js';

const IN_MODULES = /^.*?\/node_modules(?=\/)/;

/**
 * The files and folders from which a host that runs this config loads settings or code, whether or
 * not they exist. With `file`, it adds that file, its lock and all that it would load if read now.
 * `baseFolder` is where the paths of sections start, and `workingDirectory` those of entries.
 * With `forSandbox`, the scripts of all entries count, whatever the config says of `developer`.
 */
export async function loadedPaths(
  config: Config,
  options: {
    file?: string;
    baseFolder?: string;
    workingDirectory?: string;
    forSandbox?: boolean;
  } = {},
): Promise<string[]> {
  const { workingDirectory = '.' } = options;
  const file = options.file && resolve(workingDirectory, options.file);
  const baseFolder = resolve(options.baseFolder ?? (file ? dirname(file) : workingDirectory));
  const configs = [config, (file && (await asSaved(file))) || config];
  const named = <Item>(pick: (one: Config) => Item[]) => [...new Set(configs.flatMap(pick))];
  const fromBase = (path: string) => resolve(baseFolder, withHome(path, homedir()));

  const plugins = named(({ sections }) =>
    ['paths', 'scan'].flatMap((key) => textsAt(sections.plugins, key)),
  );
  const transports = named(({ sections }) =>
    [sections.transports].flat().flatMap((one) => [...textsAt(one), ...textsAt(one, 'package')]),
  );
  const scripts = named(({ extensions, sections, searchPaths = [] }) =>
    options.forSandbox || extensions.some((one) => isBoundedDeveloper(one, sections.sandbox))
      ? serverScripts(extensions, searchPaths, workingDirectory)
      : [],
  );
  const code = await Promise.all([
    // A sandbox asks at each start, and need not read a script whose whole `node_modules` counts.
    ...scripts.map(async (path) => {
      const real = options.forSandbox && (await realpath(path).catch(ifUnreachable));
      const modules = real === path && IN_MODULES.exec(path)?.[0];
      return modules ? [modules] : codePaths(path);
    }),
    ...plugins.map((path) => codePaths(fromBase(path))),
    ...transports.map((name) => transportPaths(name, baseFolder)),
  ]);
  return [
    ...(file ? [file, join(dirname(file), 'toolyard.lock')] : []),
    ...named(({ includes = [] }) => includes),
    ...named(({ extensions }) => extensions.flatMap((one) => envFilesOf(one, workingDirectory))),
    ...named(({ extensions }) => extensions.flatMap((one) => specOf(one, workingDirectory))),
    ...named(({ sections }) => textsAt(sections.guards, 'malware', 'offline').map(fromBase)),
    ...code.flat(),
  ];
}

/** A pipe cannot be read twice, and a file that cannot be parsed would load nothing. */
async function asSaved(file: string): Promise<Config | undefined> {
  if (!(await stat(file).catch(ifUnreachable))?.isFile()) return undefined;
  return loadConfig(file).catch((error) => {
    if (!(error instanceof ToolyardError)) throw error;
    return undefined;
  });
}

/** Node, Docker, uv and others take variables from a file that is named with `--env-file`. */
function envFilesOf({ args, cwd }: ExtensionConfig, workingDirectory: string): string[] {
  return textsAt(args).flatMap((word, index, words) => {
    const flag = /^--env-file(?:-if-exists)?(?:=(.+))?$/.exec(word);
    const path = flag && (flag[1] ?? words[index + 1]);
    return path ? resolve(workingDirectory, ...textsAt(cwd), path) : [];
  });
}

/** An OpenAPI description says where the entry's credentials are sent. */
function specOf({ type, spec }: ExtensionConfig, workingDirectory: string): string[] {
  return textsAt(type === 'openapi' && spec)
    .filter((path) => !/\$|:\/\//.test(path))
    .map((path) => resolve(workingDirectory, withHome(path.trim(), homedir())));
}

/** The text, or the texts of the list, at this path of a section as it was written. */
function textsAt(section: unknown, ...path: string[]): string[] {
  const value = path.reduce((at, key) => (isJsonObject(at) ? at[key] : undefined), section);
  return [value].flat().filter((item): item is string => typeof item === 'string' && item !== '');
}
