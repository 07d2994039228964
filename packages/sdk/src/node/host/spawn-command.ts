import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { type LaunchSpec, ToolyardError } from '@toolyard/core';
import { lazyImport } from '../../lazy-import.js';
import { expandHome } from '../files/expand-home.js';
import { childEnvironment } from './base-environment.js';
import { findCommand } from './find-command.js';
import type { HostCommand } from './wrapper.js';

const loadCrossSpawn = lazyImport(() => import('cross-spawn'));

/** Node's `spawn` or, on Windows, one that can also run a `.cmd` file and quotes for it. */
export async function loadSpawn(): Promise<typeof spawn> {
  // It forwards to Node's, but its types lack the overloads that know of the three pipes.
  return process.platform === 'win32' ? ((await loadCrossSpawn()).default as typeof spawn) : spawn;
}

/** Finds a spec's program, and settles its folder and its variables. */
export function resolveCommand(
  spec: LaunchSpec,
  workingDirectory: string,
  searchPaths: readonly string[],
): HostCommand {
  if (spec.args.some((arg) => arg.includes('\0'))) {
    throw new ToolyardError('CONFIG_INVALID', 'One of `args` holds a NUL character. Remove it.');
  }
  return { ...locateCommand(spec, workingDirectory, searchPaths), args: spec.args };
}

/** The file that the host launcher would run for a spec, with its folder and all its variables. */
export function locateCommand(
  spec: Pick<LaunchSpec, 'cmd' | 'env' | 'cwd'>,
  workingDirectory: string,
  searchPaths: readonly string[] = [],
): { file: string; cwd: string; env: Record<string, string> & { PATH: string } } {
  const { platform, env: host } = process;
  const cwd = resolve(workingDirectory, expandHome(spec.cwd ?? '.'));
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ToolyardError(
      'START_FAILED',
      `The working directory ${cwd} is not a folder. Create it, or correct \`cwd\`.`,
    );
  }
  const env = childEnvironment(spec.env, host, platform);
  const folders = [
    ...resolveSearchPaths(searchPaths, workingDirectory),
    ...(env.PATH ?? '').split(delimiter).filter(Boolean),
  ];
  const { file, path } = findCommand(expandHome(spec.cmd), { folders, cwd, host, platform });
  return { file, cwd, env: { ...env, PATH: path } };
}

/** Spawns a command as the head of a new process group, and with no shell but for a `.cmd` file. */
export function spawnCommand(
  start: typeof spawn,
  { file, args, cwd, env }: HostCommand,
): ChildProcessWithoutNullStreams {
  // cross-spawn cannot find a Store alias, and would then run it in a shell and hide an exit code of 1.
  return (/\.(exe|com)$/i.test(file) ? spawn : start)(file, args, {
    cwd,
    env,
    // On Windows, a child that is not detached is ended with the host, and the watchdog ends the rest.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
}

/** Makes `search_paths` absolute: `~` is the home folder, and others count from `workingDirectory`. */
export function resolveSearchPaths(folders: readonly string[], workingDirectory = ''): string[] {
  return folders.map((folder) => resolve(workingDirectory, expandHome(folder)));
}
