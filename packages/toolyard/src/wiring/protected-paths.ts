import { isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Config } from '@toolyard/config';
import { loadedPaths } from '@toolyard/config/host';
import type { PluginHost } from '@toolyard/plugins';
import type { ToolyardOptions } from '../options.js';
import { baseFolderOf, filesOf } from './config-source.js';

const CONFIG_FILES = ['toolyard.yaml', 'toolyard.yml', 'toolyard.lock'];

/**
 * What the file tools must not change. `source` is where the running config came from; the one in
 * `options` counts too, because the watcher and a plain reload go back to it. `folder` is where
 * the tools work, which may be a scope's.
 */
export async function protectedPaths(
  running: Config,
  options: ToolyardOptions,
  source: ToolyardOptions['config'],
  plugins: PluginHost | undefined,
  folder: string,
  forSandbox = false,
): Promise<string[]> {
  const places = {
    baseFolder: baseFolderOf(options),
    workingDirectory: options.workingDirectory,
    forSandbox,
  };
  const lists = [...new Set([options.config, source])].flatMap((config) => {
    const files = filesOf({ config });
    if (files.length === 0) return loadedPaths(running, places);
    // The paths in each file count from its own folder.
    return files.map((file) => loadedPaths(running, { ...places, baseFolder: undefined, file }));
  });
  const managers = resolve(options.workingDirectory ?? '.');
  if (resolve(folder) !== managers) {
    // The scope's servers find their scripts in its folder. The entry of `developer` says if those count.
    const extensions = running.extensions.filter(
      ({ per, type }) => per === 'session' || type === 'builtin',
    );
    const inScope = {
      ...running,
      extensions,
      sections: { sandbox: running.sections.sandbox },
      searchPaths: [],
    };
    lists.push(
      loadedPaths(inScope, { workingDirectory: folder, forSandbox }),
      // A later start would find these, and the tools know only of those in their own folder.
      Promise.resolve(CONFIG_FILES.map((name) => resolve(managers, name))),
    );
  }
  // These include the folders that were registered at run time.
  const pluginFolders = (plugins?.status().plugins ?? [])
    .flatMap(({ versions }) => versions.map((version) => version.source))
    .filter((path) => isAbsolute(path));
  return [...(await Promise.all(lists)).flat(), ...pluginFolders, ...installation()];
}

/** Much of Toolyard is imported on first use, from the `node_modules` in which it is installed. */
function installation(): string[] {
  // A bundle in CommonJS has no URL.
  const own = import.meta.url?.startsWith('file:') ? fileURLToPath(import.meta.url) : '';
  return /^.*?[/\\]node_modules(?=[/\\])/.exec(own)?.slice(0, 1) ?? [];
}
