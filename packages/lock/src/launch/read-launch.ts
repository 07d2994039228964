import { resolve } from 'node:path';
import type { LaunchSpec } from '@toolyard/core';
import { type Invocation, readCommand } from '@toolyard/sdk/commands';
import { expandHome } from '@toolyard/sdk/node';
import { treeKey } from '../file/format.js';
import { readNpmLaunch } from './npm-launch.js';
import { readPipxLaunch } from './pipx-launch.js';
import { type LaunchReading, NotLockable, type Place, type RunnerReading } from './reading.js';
import { readUvLaunch } from './uv-launch.js';
import { namesPackages, readUvRunLaunch, refuseCarriedScript } from './uv-run-launch.js';

const NPM_RUNNER = /^(npx|npm exec|pnpx|pnpm dlx|yarn dlx|bunx|bun x)$/;
const UV_RUNNER = /^(uvx|uv tool run|pipx run)$/;
/** Their aliases, such as `cnpx`, have registries of their own. */
const RUNNER_FILE =
  /^(|.*[/\\])(npx|npm|pnpx|pnpm|yarn|yarnpkg|bunx|bun|uvx|uv|pipx)(\.(?:exe|cmd))?$/i;
const OTHER_FETCHER =
  /^(dx|deno x|(npm|pnpm|yarn|bun|deno|pip|pipx|uv|uv pip|uv tool) (install|add|create))$/;

/**
 * Reads a launch into the tree that it asks for and the server's own arguments. It runs nothing.
 * For `uv run` and `pipx run` it reads the script and settings that the runner would, from the spec's
 * `cwd`, which counts from `workingDirectory`.
 */
export async function readLaunch(
  spec: Pick<LaunchSpec, 'cmd' | 'args'> & Partial<Pick<LaunchSpec, 'env' | 'cwd' | 'files'>>,
  {
    contained = false,
    workingDirectory = '.',
  }: { contained?: boolean; workingDirectory?: string } = {},
): Promise<LaunchReading> {
  const command = withoutCmd([spec.cmd, ...spec.args]);
  const { invocations } = await readCommand(command);
  const [outer] = invocations;
  const cwd = resolve(workingDirectory, expandHome(spec.cwd ?? '.'));
  const place = { cwd, env: spec.env ?? {} };
  try {
    if (outer?.program === 'uv run') await refuseCarriedScript(outer, spec);
    // Only its script can say whether a plain `uv run` fetches anything.
    const run =
      outer?.program === 'uv run' && !contained ? await readUvRunLaunch(outer, place) : undefined;
    const fetcher = run ? outer : invocations.find(fetchesPackages);
    if (!outer || !fetcher) return { kind: 'none' };
    if (contained || /^(docker|podman|nerdctl)\b/.test(outer.program)) {
      throw new NotLockable('It runs in a container, which fetches its own packages.');
    }
    if (fetcher !== outer) {
      throw new NotLockable(
        `It runs ${fetcher.program} through a shell or another program. Make ${fetcher.program} the command itself.`,
      );
    }
    const [, folder, file = '', ending = ''] = RUNNER_FILE.exec(command[0] ?? '') ?? [];
    const isNpm = NPM_RUNNER.test(outer.program);
    if (folder === undefined || !(isNpm || run || UV_RUNNER.test(outer.program))) {
      throw new NotLockable(
        `This use of ${outer.program} cannot be carried over exactly. Start the server with npx or uvx.`,
      );
    }
    const reading = run ?? (await readRunner(outer, place));
    if (reading.request.requested.length === 0) return { kind: 'none' };
    const name = isNpm ? 'npm' : 'uv';
    const tool = /^(np[mx]|uvx?)$/i.test(file) ? `${folder}${name}${folder && ending}` : name;
    const key = treeKey(reading.request);
    return { kind: 'lockable', key, runner: outer.program, tool, ...reading };
  } catch (error) {
    if (error instanceof NotLockable) return { kind: 'unlockable', reason: error.message };
    throw error;
  }
}

async function readRunner(runner: Invocation, place: Place): Promise<RunnerReading> {
  if (runner.program === 'pipx run') return readPipxLaunch(runner, place);
  return NPM_RUNNER.test(runner.program) ? readNpmLaunch(runner) : readUvLaunch(runner, place.env);
}

/** `uv run`, Deno and mise count only where they name packages. Otherwise they run a project's own code. */
function fetchesPackages(invocation: Invocation): boolean {
  const { program, operands, foundIn } = invocation;
  if (foundIn === 'code') return false;
  if (program === 'uv run') return namesPackages(invocation);
  if (/^deno( run)?$/.test(program)) return operands[0]?.startsWith('npm:') ?? false;
  if (program === 'mise') return operands.some((word) => /^(npm|pipx):/.test(word));
  if (foundIn === 'arguments' && operands.length === 0) return false;
  return [NPM_RUNNER, UV_RUNNER, OTHER_FETCHER].some((pattern) => pattern.test(program));
}

/** Takes off the `cmd /c` that Windows configs put before `npx`, where `cmd` would change no word. */
function withoutCmd(command: string[]): string[] {
  const [first = '', ...rest] = command;
  const at = rest.findIndex((word) => !/^\/[dsq]$/i.test(word));
  if (!/(^|[/\\])cmd(\.exe)?$/i.test(first) || !/^\/c$/i.test(rest[at] ?? '')) return command;
  const line = rest.slice(at + 1);
  if (line.length === 0 || line.some((word) => /[&|<>^"\r\n]|%.*%/.test(word))) return command;
  return line.length === 1 ? line.join('').trim().split(/\s+/) : line;
}
