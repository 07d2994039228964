import { existsSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import type { PypiTree } from '../file/format.js';
import {
  digest,
  type Install,
  installName,
  namePrefix,
  namesIn,
  readInstall,
} from './install-record.js';
import { uvVariables } from './installer.js';
import {
  type DirectStart,
  type LockedLaunch,
  locate,
  nameOfTree,
  overlay,
} from './locked-launch.js';
import { pipxProgram } from './pipx-program.js';
import { pypiCommand, venvProgram } from './pypi-command.js';
import { choosePython, pypiBuild, pythonRequest } from './pypi-install.js';
import { writeNote } from './usage.js';

// Asking uv for its Python takes longer than all else in a start. So an install has an empty file in
// `choices` for each setting in which uv chose its interpreter, and uv is asked only in a new setting.
const CHOICES = 'choices';
const MOST_CHOICES = 64;
const CHOOSES = /^(UV_PYTHON_\w+|UV_(NO_)?MANAGED_PYTHON|UV_(NO_)?CONFIG\w*|HOME|XDG_\w+)$/;

const ONLY_LOCKED =
  'Locked, it sees only the packages that its command or script names. If it lacks one, add it with --with.';

/** Installs a PyPI tree if need be, and gives the launch that takes the runner's place. */
export async function startPypi(locked: LockedLaunch<PypiTree>): Promise<DirectStart> {
  const { spec, context, launch, tree, installs } = locked;
  // Only the folder and the PATH are wanted here: a finished install starts without uv.
  const { cwd, env } = locate(locked, process.execPath);
  const variables = { ...env, ...launch.settings };
  const chooses = Object.entries(variables).filter(([it]) => CHOOSES.test(it));
  const request = pythonRequest(locked, variables);
  const setting = [installs.root, request, launch.tool, env.PATH, chooses.sort()];

  let install = chosenBefore(locked, setting);
  if (!install) {
    const setup = { cwd, env: uvVariables(locked), signal: context.signal };
    const choosing = choosePython(locked, setup, request);
    const python = await (context.untimed?.(choosing) ?? choosing);
    const name = installName(installs.root, tree, [python.executable, python.abi]);
    install = await installs.obtain(
      name,
      nameOfTree(tree),
      context,
      pypiBuild(locked, setup, python),
    );
    noteChoice(install, setting);
  }

  const isPipx = launch.runner === 'pipx run';
  const isRun = launch.runner === 'uv run';
  const { program = 'python', args } = isPipx ? await pipxProgram(launch, install.code) : launch;
  const { platform } = process;
  const place = { venv: install.code, path: env.PATH, platform, exists: existsSync };
  const { isOwn, ...command } = pypiCommand(program, args, place);
  // uvx, too, looks on the PATH only for a program that was named apart from its package.
  if (!isOwn && !isRun && !spec.args.some((arg) => /^--from(=|$)/.test(arg)))
    throw noProgram(program, install);
  const told = {
    ...install.env,
    ...command.env,
    ...(isPipx && { PYTHONIOENCODING: 'utf-8', PYTHONLEGACYWINDOWSSTDIO: 'utf-8' }),
    ...(isRun && { VIRTUAL_ENV: install.code }),
  };
  return {
    install,
    spec: {
      ...spec,
      ...command,
      env: overlay(spec.env, told),
      codePaths: [...(spec.codePaths ?? []), install.code, ...(install.python?.paths ?? [])],
      ...(isRun && { advice: ONLY_LOCKED }),
    },
  };
}

function chosenBefore(
  { installs, tree, context }: LockedLaunch,
  setting: unknown,
): Install | undefined {
  const prefix = namePrefix(tree);
  const name = namesIn(installs.root).find((it) => {
    const install = it.startsWith(prefix) && readInstall(installs.root, it);
    return install && existsSync(choiceFile(install, setting));
  });
  return name === undefined ? undefined : installs.use(name, context);
}

function noteChoice(install: Install, setting: unknown): void {
  const file = choiceFile(install, setting);
  const folder = dirname(file);
  if (namesIn(folder).length >= MOST_CHOICES) rmSync(folder, { recursive: true, force: true });
  writeNote(file, '');
}

/** Another interpreter at the same path makes it another file. */
function choiceFile({ folder, python }: Install, setting: unknown): string {
  const { size, mtimeMs } = statSync(python?.executable ?? '', { throwIfNoEntry: false }) ?? {};
  const { platform, arch } = process;
  return join(folder, CHOICES, digest([setting, platform, arch, size, mtimeMs], 16));
}

function noProgram(program: string, { code }: Install): ToolyardError {
  const names = namesIn(dirname(venvProgram(code, program, process.platform))).filter(
    (name) => !/^((de)?activate|python|pypy|pydoc)/i.test(name),
  );
  return new ToolyardError(
    'CONFIG_INVALID',
    `The locked packages have no program "${program}". They have: ${names.slice(0, 20).join(', ') || 'none'}. Name one, as in "uvx --from PACKAGE PROGRAM".`,
  );
}
