import { basename, dirname, resolve } from 'node:path';
import type { LaunchSpec, SandboxConfig } from '@toolyard/core';
import { folderAndParents, toolyardHome } from '@toolyard/sdk/node';
import { whyNoSandbox } from './availability.js';
import { contains, trace } from './files/trace.js';
import type { View } from './files/view.js';
import type { Command } from './layout.js';

const DOWNLOADS =
  /^(?:npx|pnpx|bunx|uvx|pipx)\b|^(?:npm (?:exec|x)|(?:pnpm|yarn) dlx|uv tool run)\b/;
const NO_NETWORK =
  /EAI_AGAIN|ENOTFOUND|ENETUNREACH|ECONNREFUSED|name resolution|resolve host|Network is unreachable|Connection refused|dns error|fetch failed/i;
const NOT_THERE =
  /ENOENT|No such file|not found|Cannot find|can't open|cannot access|does not exist/i;
const READ_ONLY = /EROFS|Read-only file system/i;
const NO_MODULE = /MODULE_NOT_FOUND|ModuleNotFoundError|error while loading shared libraries/;
/** In quotes a path may have spaces, or be relative. */
const PATH = /'([^'\n]+)'|"([^"\n]+)"|(?<![\w.])(\/[^\s'":,)]+)|: ([^\s'":]+)(?=: )/g;
const MAX_PATHS = 50;

/** What is known of a process that has failed. */
export interface Circumstances {
  command: Command;
  spec: LaunchSpec;
  sandbox: SandboxConfig;
  view: View;
}

/** Whether a command fetches its package each time that it starts. */
export function downloadsItself({ file, args }: Command): boolean {
  const isUvRun = basename(file) === 'uv' && args.includes('run');
  if (isUvRun && args.some((arg) => /^(-w|--with)(=|$)/.test(arg))) return true;
  return DOWNLOADS.test([basename(file), ...args.slice(0, 2)].join(' '));
}

/** Says how the sandbox may have caused a failure, going by the end of the process's output. */
export function adviceFor(output: string, circumstances: Circumstances): string | undefined {
  const { command, spec, sandbox, view } = circumstances;
  const refusal = /^bwrap: /m.test(output) && (whyNoSandbox(output) ?? setupFailure(output));
  if (refusal) return refusal;
  if (!sandbox.network && downloadsItself(command)) {
    return `Its sandbox has no network and no cache, so ${basename(command.file)} cannot fetch packages. Run "toolyard lock", so that they are installed ahead of the start.`;
  }
  const named = (problem: RegExp) =>
    output
      .split('\n')
      .filter((line) => problem.test(line))
      .flatMap((line) =>
        [...line.matchAll(PATH)].map((match) => match.slice(1).find(Boolean) ?? ''),
      )
      .slice(-MAX_PATHS);
  const written = named(READ_ONLY).at(-1);
  const isInInstall = spec.codeMounts?.some(({ target }) => contains(target, written ?? ''));
  if (isInInstall)
    return `Its sandbox keeps ${written} read-only. A locked server may write only in the packages that its command names, so name that package too, with -p or --with.`;
  if (READ_ONLY.test(output)) return writeAdvice(resolve(command.cwd, written ?? '.'), view);
  const [unseen] = unseenPaths(
    [...named(NOT_THERE), ...(spec.fromCall ? [] : command.args)],
    command,
    view,
  );
  if (unseen) return readAdvice(unseen);
  if (!sandbox.network && NO_NETWORK.test(output))
    return 'Its sandbox has no network. To allow a host, add to "sandbox": network: ["example.org"].';
  if (sandbox.network === true && /EAFNOSUPPORT|Address family not supported/i.test(output))
    return 'With "network: true" a sandbox has no Unix sockets. List the hosts instead: network: ["example.org"].';
  if (spec.fromCall) return undefined;
  return NO_MODULE.test(output)
    ? 'Its sandbox may hide a part of its code. Add that folder to "sandbox": read: ["FOLDER"].'
    : undefined;
}

/** Those of these words that name something of the host's which the sandbox does not show. */
export function unseenPaths(words: readonly string[], { cwd }: Command, view: View): string[] {
  const home = trace(toolyardHome())?.real;
  return words.slice(0, MAX_PATHS).flatMap((word) => {
    const path = word.replace(/^--[\w-]+=/, '');
    const real = /^$|\0/.test(path) ? undefined : trace(resolve(cwd, path))?.real;
    if (!real || view.shows(real) || /^\/(?:$|(?:proc|dev)(?:\/|$))/.test(real)) return [];
    return home && contains(home, real) ? [] : real;
  });
}

export function readAdvice(path: string): string {
  return `Its sandbox does not show ${path}. If it should, add to "sandbox": read: [${JSON.stringify(path)}].`;
}

function writeAdvice(path: string, view: View): string {
  const isFolder = (one: string) => trace(one)?.stats.isDirectory();
  const folder = folderAndParents(path).find(isFolder) ?? dirname(path);
  const home = trace(toolyardHome())?.real;
  if (view.accessAt(folder) === 'write' || (home && contains(home, folder)))
    return `Its sandbox keeps ${path} read-only, as it does "read" paths and what Toolyard itself loads.`;
  return `Its sandbox does not let it write to ${folder}. If it should, add to "sandbox": write: [${JSON.stringify(folder)}].`;
}

function setupFailure(output: string): string {
  return /^bwrap: execvp /m.test(output)
    ? 'The program could not be started in its sandbox. If its interpreter or a library lies outside the system\'s folders, add that folder to "sandbox": read: ["FOLDER"].'
    : 'Its sandbox could not be set up, so it was not run.';
}
