import { existsSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import type { LaunchSpec } from '@toolyard/core';
import type { Invocation } from '@toolyard/sdk/commands';
import { folderAndParents } from '@toolyard/sdk/node';
import { textOf } from '../local-files.js';
import { isOn } from '../resolve/uv-settings.js';
import { allowsPin, pinIn } from './python-pin.js';
import { NotLockable, type Place, plainProgram, type RunnerReading } from './reading.js';
import { valuesOf } from './runner-flags.js';
import { headerIn, readScriptHeader, requirePlainHeader } from './script-header.js';
import { extraRequirements, pypiRequest, uvChoices, uvRegistrySettings } from './uv-launch.js';

const FLAGS = '-m --module -s --script --no-project --directory'.split(' ');
const SCRIPT = /\.pyw?$/i;
const NOT_HERE = 'Its script is not a file on this machine, and may ask for packages.';
const LOCAL_PROJECT =
  'It takes dependencies from the project in its folder or above, which that project has to lock. If it needs none of them, add --no-project.';

/** Whether `uv run` names packages of its own. Without any, it may only run a project. */
export function namesPackages({ flags }: Invocation): boolean {
  return [...flags.keys()].some((flag) => /^(-w$|--with)/.test(flag));
}

/** Refuses a script that asks for packages and is among the launch's own `files`, as a plugin's may be. */
export async function refuseCarriedScript(
  invocation: Invocation,
  { files = {}, cwd = '' }: Pick<LaunchSpec, 'files' | 'cwd'>,
): Promise<void> {
  const steps = [cwd, valuesOf(invocation, '--directory').at(-1), invocation.operands[0]];
  const path = posix.resolve('/', ...steps.map((it = '') => it.replace(/^\$\{files\}/, '/$&')));
  const name = /^\/\$\{files\}\/(.+)/.exec(path)?.[1];
  if (!name || !Object.hasOwn(files, name) || Object.hasOwn(files, `${name}.lock`)) return;
  const header = await headerIn(Buffer.from(files[name] ?? '').toString());
  if (!header?.dependencies.length) return;
  throw new NotLockable(
    'Its script asks for packages, and runs from a copy. Name them in the command, as in "uvx --with PACKAGE python SCRIPT".',
  );
}

/**
 * Reads `uv run`, whose packages come from `--with` and from its script's header. It gives nothing
 * if there are none, and refuses a launch that would also see the packages of a project or a venv.
 */
export async function readUvRunLaunch(
  invocation: Invocation,
  { cwd: given, env }: Place,
): Promise<RunnerReading | undefined> {
  const has = (...flags: string[]) => flags.some((flag) => invocation.flags.has(flag));
  const directory = valuesOf(invocation, '--directory').at(-1) ?? env.UV_WORKING_DIR;
  const cwd = resolve(given, directory ?? '.');
  const [first = '', ...rest] = invocation.operands;
  if (/^https?:/.test(first)) throw new NotLockable(NOT_HERE);
  const isModule = has('-m', '--module');
  const isScript = !isModule && (has('-s', '--script') || SCRIPT.test(first));
  const script = resolve(cwd, first);
  const header = isScript ? await readScriptHeader(script) : undefined;
  const hasOwnLock = header && existsSync(`${script}.lock`);
  if (!namesPackages(invocation) && (hasOwnLock || !header?.dependencies.length)) return undefined;

  if (has('--project') || env.UV_PROJECT) throw new NotLockable(LOCAL_PROJECT);
  const settings = uvRegistrySettings(invocation, env, FLAGS);
  if (first === '') throw new NotLockable('It names nothing to run.');
  if ([first, cwd].some((it) => it.includes('${files}'))) throw new NotLockable(NOT_HERE);
  requirePlainHeader(script, header);

  // uv looks from the script's folder. For a project, older releases look from their own.
  const base = isScript ? dirname(script) : cwd;
  const found = (name: string, folders = [...new Set([base, cwd].flatMap(folderAndParents))]) =>
    folders.map((folder) => join(folder, name)).filter((path) => existsSync(path));
  // A script with a header runs apart from any project or venv.
  if (!header) {
    if (!has('--no-project') && !isOn(env.UV_NO_PROJECT) && found('pyproject.toml').length > 0)
      throw new NotLockable(LOCAL_PROJECT);
    const hasVenv = env.VIRTUAL_ENV || env.CONDA_PREFIX || found('.venv').length > 0;
    if (hasVenv && !has('--isolated') && !isOn(env.UV_ISOLATED)) {
      throw new NotLockable(
        'It also sees the packages of a virtual environment. If it needs none of them, add --isolated.',
      );
    }
  }
  const { UV_NO_CONFIG, UV_CONFIG_FILE } = { ...env, ...settings };
  if (!isOn(UV_NO_CONFIG) && !UV_CONFIG_FILE) {
    const manifests = await Promise.all(found('pyproject.toml').map(textOf));
    if (found('uv.toml').length > 0 || manifests.some((it) => /\btool\.uv\b/.test(it ?? ''))) {
      throw new NotLockable(
        "A project's uv settings, in its folder or above, count for it. Name a file of settings with --config-file, or add --no-config.",
      );
    }
  }

  const [file] = isOn(UV_NO_CONFIG) ? [] : found('.python-version', folderAndParents(base));
  const pin = file && pinIn(await textOf(file));
  const required = header?.['requires-python'];
  const usual = pin && allowsPin(required ?? '', pin) ? pin : required;
  const python = valuesOf(invocation, '-p', '--python').at(-1) ?? env.UV_PYTHON ?? usual;
  const wanted = [...extraRequirements(invocation), ...(header?.dependencies ?? [])];
  const isForPython =
    isScript || /\.py[cz]$/.test(first) || existsSync(join(script, '__main__.py'));
  return {
    ...pypiRequest(wanted, python, uvChoices(invocation, env)),
    ...(isModule || isForPython
      ? { program: 'python', args: [...(isModule ? ['-m'] : []), first, ...rest] }
      : { program: plainProgram(first), args: rest }),
    ...(directory !== undefined && { cwd }),
    settings,
  };
}
