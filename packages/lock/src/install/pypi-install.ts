import { existsSync, readFileSync } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import * as z from 'zod';
import type { PypiTree } from '../file/format.js';
import { requirementsText } from '../file/tool-inputs.js';
import { allowsPin, pinIn } from '../launch/python-pin.js';
import { isOn, userSettingsFolder, uvSettings } from '../resolve/uv-settings.js';
import type { Workspace } from '../resolve/workspace.js';
import { hashMismatch, type InstallerSetup, installFailure, withInstaller } from './installer.js';
import type { Build } from './installs.js';
import type { LockedLaunch } from './locked-launch.js';
import { venvProgram } from './pypi-command.js';

/** Copies, so that nothing done to uv's cache later reaches an install. */
const SYNC_FLAGS = `--require-hashes --only-binary=:all: --no-compile-bytecode --link-mode=copy
  --allow-empty-requirements`.split(/\s+/);

/**
 * uv would compile with the venv's own Python, which runs the `.pth` files of the packages as it
 * starts, and outside any sandbox. The Python from which the venv was made does not see them.
 */
const COMPILE = '-I -S -m compileall -qq -j 0'.split(' ');

const PROBE = `import json, os, sys, sysconfig
print(json.dumps({
  "executable": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
  "abi": "%s %s %s" % (sys.implementation.cache_tag, getattr(sys, "abiflags", ""), sysconfig.get_platform()),
  "libraries": os.path.dirname(os.path.dirname(os.path.realpath(os.__file__))),
  "uv": os.environ.get("UV", ""),
}))`;

const pythonSchema = z.object({
  executable: z.string(),
  abi: z.string(),
  libraries: z.string(),
  uv: z.string(),
});

/** An interpreter, as it describes itself. */
export type Python = z.output<typeof pythonSchema>;

/**
 * What a launch and its tree ask of the interpreter, in uv's words. Any request overrules the user's
 * `uv python pin --global`, so that is the request where it suits both.
 */
export function pythonRequest(
  { launch, tree }: LockedLaunch<PypiTree>,
  env: NodeJS.ProcessEnv,
): string {
  if (launch.python?.startsWith('3.')) return launch.python;
  const range = [`>=${tree.minPython}`, launch.python?.replace(/^3$/, '<4') ?? []].flat().join(',');
  const file = join(userSettingsFolder(env), 'uv', '.python-version');
  const isPinned = launch.runner !== 'pipx run' && !isOn(env.UV_NO_CONFIG) && existsSync(file);
  const pin = (isPinned && pinIn(readFileSync(file, 'utf8'))) || '';
  if (!/^3\.\d+(\.\d+)?$/.test(pin) || !allowsPin(range, pin)) return range;
  return pin;
}

/** Asks `uvx` which interpreter it would use. It downloads one if there is none and that is allowed. */
export function choosePython(
  locked: LockedLaunch<PypiTree>,
  setup: InstallerSetup,
  request: string,
): Promise<Python> {
  return withInstaller(locked, setup, async ({ run }) => {
    const args = ['tool', 'run', '--quiet', `--python=${request}`, 'python', '-I', '-c', PROBE];
    const { ok, stdout, stderr } = await run(args);
    const answer = /^\{.*\}(?=\s*$)/m.exec(stdout)?.[0];
    if (ok && answer) return pythonSchema.parse(JSON.parse(answer));
    throw installFailure(`uv has no Python ${request}. Run "uv python install".`, stderr);
  });
}

/** Has uv make a venv in the place where it will stay, and fill it with the locked wheels. */
export function pypiBuild(
  locked: LockedLaunch<PypiTree>,
  setup: InstallerSetup,
  { executable, libraries, uv }: Python,
): Build {
  return (venv, { signal }) =>
    withInstaller(locked, { ...setup, signal }, async (workspace) => {
      const python = venvProgram(venv, 'python', process.platform);
      const wanted = join(workspace.folder, 'requirements.txt');
      await workspace.write('requirements.txt', requirementsText(locked.tree));
      const { flags } = await uvSettings(workspace);
      await runUv(workspace, ['venv', venv, '--no-project', `--python=${executable}`, ...flags]);
      await runUv(workspace, [
        'pip',
        'sync',
        wanted,
        `--python=${python}`,
        ...flags,
        ...SYNC_FLAGS,
      ]);
      // A file that does not compile, such as a template, fails only if the server imports it.
      const modules = join(venv, process.platform === 'win32' ? 'Lib' : 'lib');
      await workspace.run([...COMPILE, modules], { tool: executable });
      // For a Python of its own, uv links to a folder that follows the patch releases.
      const linked = process.platform === 'win32' ? executable : await readlink(python);
      const paths = [executable, libraries];
      if (linked !== executable) paths.push(dirname(dirname(linked)));
      return {
        needs: [relative(venv, python)],
        env: { ...(uv && { UV: uv }) },
        python: { executable, paths },
      };
    });
}

async function runUv({ run }: Workspace, args: readonly string[]): Promise<void> {
  const { ok, stderr } = await run([...args, '--quiet']);
  if (ok) return;
  const told = stderr.replace(/[×╰─▶│├]/g, '').replace(/\s+/g, ' ');
  const corrupt = /Hash mismatch for `([^`]+)`/.exec(told)?.[1];
  if (corrupt) throw hashMismatch(corrupt);
  const advice = /wheels?\b.*\b(platform|tag|required)|no usable wheels/i.test(told)
    ? 'One has no wheel for this system or Python, and building it would run its code.'
    : 'The first start of a locked server needs its index.';
  throw installFailure(`uv could not install the locked packages. ${advice}`, told);
}
