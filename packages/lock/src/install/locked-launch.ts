import type { LaunchContext, LaunchSpec } from '@toolyard/core';
import { locateCommand } from '@toolyard/sdk/node';
import type { Tree } from '../file/format.js';
import type { LockableLaunch } from '../launch/reading.js';
import type { Install } from './install-record.js';
import type { Installs } from './installs.js';

/** One launch whose tree is in the lock, with all that it takes to install and start it. */
export interface LockedLaunch<Kind extends Tree = Tree> {
  spec: LaunchSpec;
  context: LaunchContext;
  launch: LockableLaunch;
  tree: Kind;
  installs: Installs;
  /** The npm packages whose install scripts may run. */
  allowScripts: readonly string[];
  /** Where commands are looked for ahead of PATH. */
  searchPaths: readonly string[];
}

/** What replaces a runner's command. */
export interface DirectStart {
  install: Install;
  spec: LaunchSpec;
}

/** Names a tree in reports, as in `mcp-server-time (33 packages)`. */
export function nameOfTree({ requested, packages }: Tree): string {
  const count = Object.keys(packages).length;
  return `${requested.join(', ')} (${count} package${count === 1 ? '' : 's'})`;
}

/** The file that a command would be in a launch's folder and with its variables, and the PATH that it gets. */
export function locate(
  { spec, context, searchPaths }: LockedLaunch,
  cmd: string,
  env = spec.env,
): ReturnType<typeof locateCommand> {
  // The launcher makes the folder of carried files later.
  const cwd = spec.cwd?.includes('${files}') ? undefined : spec.cwd;
  return locateCommand({ cmd, env, cwd }, context.workingDirectory, searchPaths);
}

/** The variables laid over others whatever their letter case, as Windows and npm read them. */
export function overlay(
  base: Readonly<Record<string, string>>,
  over: Readonly<Record<string, string>>,
): Record<string, string> {
  const names = new Set(Object.keys(over).map((name) => name.toUpperCase()));
  const kept = Object.entries(base).filter(([name]) => !names.has(name.toUpperCase()));
  return { ...Object.fromEntries(kept), ...over };
}
