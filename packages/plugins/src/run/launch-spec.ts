import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type LaunchSpec, ToolyardError } from '@toolyard/core';
import { notInBundle } from '@toolyard/sdk';
import { ifMissing } from '@toolyard/sdk/node';
import { copyFiles, listFiles } from '../discovery/folder-files.js';
import type { Files, PluginPackage } from '../discovery/plugin-package.js';
import { RUNTIME_MB } from '../worker/protocol.js';

const WORKER = 'plugin-worker.mjs';
const COPY = '${files}/plugin';
/** Or Bun would download what a plugin imports, unchecked, and add variables from a `.env` file. */
const BUN_FLAGS = ['--no-install', '--no-env-file'];

type Program = { module: string } | { command: string[] };

interface Placement {
  /** The plugin's own folder, to run it there. Absent to run it from its copy. */
  folder: string | undefined;
  contained: boolean;
  env: LaunchSpec['env'];
}

/** Describes the process that runs a plugin. */
export async function launchSpecOf(
  plugin: PluginPackage,
  program: Program,
  { folder, contained, env }: Placement,
): Promise<LaunchSpec> {
  const memoryMb = plugin.manifest.limits.memory_mb;
  const files = folder ? undefined : await carriedFiles(plugin, contained);
  const cwd = folder ?? COPY;
  const own = plugin.folder ? [plugin.folder.path] : [];
  if ('command' in program) {
    const [cmd = '', ...args] = program.command;
    const relative = /^[^/].*\//.test(cmd) ? posix.normalize(cmd) : undefined;
    const copied = files && relative && plugin.files?.has(relative);
    const home = contained ? undefined : plugin.folder?.path;
    const path = copied ? `${COPY}/${relative}` : relative && home ? resolve(home, cmd) : cmd;
    // A pipe makes Python hold back what it prints.
    return {
      cmd: path,
      args,
      cwd,
      files,
      codePaths: own,
      env: { PYTHONUNBUFFERED: '1', ...env },
      limits: { memoryMb },
    };
  }
  if (files && contained) files[WORKER] = await readFile(workerPath());
  const links = files && !contained && plugin.folder ? moduleLinks(plugin.folder.path) : [];
  return {
    cmd: contained ? 'node' : process.execPath,
    args: [
      ...(!contained && process.versions.bun ? BUN_FLAGS : []),
      `--max-old-space-size=${memoryMb}`,
      '--max-semi-space-size=4',
      contained ? `\${files}/${WORKER}` : workerPath(),
      program.module,
      String(memoryMb),
      ...links,
    ],
    cwd,
    files,
    codePaths: [...own, ...(contained ? [] : [workerPath()])],
    env,
    limits: { memoryMb: memoryMb + RUNTIME_MB },
  };
}

/** Beside this file in a build or a bundle, and otherwise wherever the package's exports say. */
function workerPath(): string {
  try {
    const beside = join(dirname(fileURLToPath(import.meta.url)), WORKER);
    if (existsSync(beside)) return beside;
    const require = createRequire(import.meta.url);
    return require.resolve(/* webpackIgnore: true */ '#plugin-worker');
  } catch (cause) {
    throw notInBundle("A plugin's process", '@toolyard/plugins', cause);
  }
}

async function carriedFiles({ files, folder }: PluginPackage, contained: boolean) {
  const modules = contained && folder ? await ownModules(folder.path) : new Map();
  if (!files || !modules) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'its files are too many to carry into a container (64 MiB, 10,000 files). Put its libraries in the image',
    );
  }
  const carried: Record<string, Uint8Array> = {};
  for (const [path, bytes] of files) carried[`plugin/${path}`] = bytes;
  for (const [path, bytes] of modules) carried[`plugin/node_modules/${path}`] = bytes;
  return carried;
}

async function ownModules(folder: string): Promise<Files | undefined> {
  const modules = join(folder, 'node_modules');
  return copyFiles(modules, (await listFiles(modules, /^\.bin$/).catch(ifMissing)) ?? []);
}

/** Links that let the copy import the libraries which the plugin's own folder can. */
function moduleLinks(folder: string): string[] {
  const found: string[] = [];
  for (let at = folder; at !== dirname(at); at = dirname(at)) {
    if (existsSync(join(at, 'node_modules'))) found.push(join(at, 'node_modules'));
  }
  const places = ['node_modules', '../node_modules'];
  return places.flatMap((place, index) => (found[index] ? [place, found[index]] : []));
}
