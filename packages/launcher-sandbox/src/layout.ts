import { homedir, tmpdir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import type { LaunchContext, LaunchSpec } from '@toolyard/core';
import type { HostLauncherOptions } from '@toolyard/sdk/node';
import { toolyardHome } from '@toolyard/sdk/node';
import { OwnCode } from './code/own-code.js';
import { Runtimes } from './code/runtime.js';
import { grantedPaths } from './files/granted-paths.js';
import { hideHome, protectCode, protectSettings } from './files/host-files.js';
import { hideSockets } from './files/host-sockets.js';
import { isOwnFolderInUsr, namedCertificates, showSystem } from './files/system.js';
import { contains, trace } from './files/trace.js';
import { View } from './files/view.js';
import type { SandboxLauncherOptions } from './options.js';

/** A command as the host launcher would run it. */
export type Command = Parameters<NonNullable<HostLauncherOptions['wrap']>>[0];

/** What one sandbox holds. */
export interface Layout {
  view: View;
  /** The command's variables, with the places that exist inside. */
  env: Record<string, string>;
  /** Config files and locks that lie in a `write` path. */
  settings: string[];
  /** Whether the entry names a socket among its paths. */
  namesSocket: boolean;
}

const SPARE_HOME = '/home/sandbox';

/** Decides what a command sees. */
export async function layOut(
  command: Command,
  spec: LaunchSpec,
  { sandbox = {}, workingDirectory }: LaunchContext,
  options: SandboxLauncherOptions,
): Promise<Layout> {
  const view = new View();
  const grants = grantedPaths(sandbox, workingDirectory);
  const realOf = (path: string) => trace(path)?.real ?? path;
  const [folder, cwd, userHome] = [
    realOf(workingDirectory),
    realOf(command.cwd),
    realOf(homedir()),
  ];
  const isGranted = (path: string) => grants.some(({ real }) => contains(real, path));

  showSystem(view, Boolean(sandbox.network));
  if (isOwnFolderInUsr(folder) && !isGranted(folder)) view.set(folder, 'hidden');
  const home = homeFor(command.env.HOME, view);
  if (!isGranted(realOf(home))) view.set(realOf(home), 'private');
  view.set('/tmp', 'private');
  if (isGranted('/run')) view.set('/run', 'hidden');
  for (const path of [home, command.cwd]) view.link(trace(path)?.links ?? []);
  for (const { real, links, access } of grants) {
    view.set(real, access);
    view.link(links);
  }
  if (command.filesFolder) {
    view.set(realOf(command.filesFolder), 'write');
    view.link(trace(command.filesFolder)?.links ?? []);
  }
  hideHome(view, grants);

  const personal = [userHome, ...[home, toolyardHome(), tmpdir(), '/tmp'].map(realOf)];
  const code = new OwnCode(view, { workingDirectory: folder, personal });
  const runtimes = new Runtimes(code, command.env, cwd, userHome);
  for (const path of spec.codePaths ?? []) {
    const found = trace(path);
    // Whoever made the spec knows best, so this may be the working directory.
    if (!found || personal.some((place) => contains(found.real, place))) continue;
    view.show(found);
    if (found.stats.isDirectory()) code.modulesAbove(found.real);
  }
  // What a tool call wrote must not choose what is shown.
  runtimes.command(command.file, spec.fromCall ? [] : command.args);
  if (spec.fromCall) for (const name of ['node', 'python3']) runtimes.program(name);
  // The relay to the listed hosts runs on it.
  if (typeof sandbox.network === 'object') runtimes.program(process.execPath);
  if (sandbox.network) for (const path of namedCertificates(command.env)) code.show(path);
  // The code may have brought it into view.
  hideHome(view, grants);

  let settings: string[] = [];
  if (grants.some(({ access }) => access === 'write')) {
    const loaded = (await options.protectedPaths?.(workingDirectory)) ?? [];
    settings = protectSettings(
      view,
      grants,
      (options.configFiles?.() ?? []).map((file) => resolve(workingDirectory, file)),
      workingDirectory,
    );
    protectCode(view, grants, loaded);
  }
  const sockets = grants.filter(({ stats }) => stats.isSocket()).map(({ real }) => real);
  hideSockets(view, sockets);
  // What is written there is refused, where a private folder would take it and lose it.
  if (!view.shows(cwd) && ![realOf(home), '/tmp', '/'].includes(cwd)) view.set(cwd, 'hidden');
  return {
    view,
    env: variables(command.env, spec.env, home),
    settings,
    namesSocket: sockets.length > 0,
  };
}

/** The private home has the path of the real one, so that `~/notes` means the same inside. */
function homeFor(path: string | undefined, view: View): string {
  if (!path || !isAbsolute(path)) return SPARE_HOME;
  const found = trace(path);
  const real = found?.real ?? join(path, '.');
  // Service accounts have homes such as / and /usr/sbin.
  const isSystems = view.shows(real) && !(found && isOwnFolderInUsr(real));
  return isSystems || /^\/(?:$|(?:dev|proc|etc)(?:\/|$))/.test(real) ? SPARE_HOME : path;
}

/** Leaves out the inherited variables that name a folder which is not there. The entry's own stay. */
function variables(
  all: Command['env'],
  own: LaunchSpec['env'],
  home: string,
): Record<string, string> {
  const isGone = ([name, value]: [string, string]) =>
    !(name in own) &&
    (/^(?:TMPDIR|TEMP|TMP)$/.test(name) || (name.startsWith('XDG_') && !contains(home, value)));
  return { ...Object.fromEntries(Object.entries(all).filter((pair) => !isGone(pair))), HOME: home };
}
