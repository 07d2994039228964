import { join, posix, win32 } from 'node:path';
import type { LaunchSpec } from '@toolyard/core';
import { namesIn } from './install-record.js';

/** A venv, and the system that it is on. */
export interface VenvPlace {
  venv: string;
  /** The PATH that the runner would have had. */
  path: string;
  platform: NodeJS.Platform;
  exists(file: string): boolean;
}

/** Where a venv has a program. */
export function venvProgram(venv: string, name: string, platform: NodeJS.Platform): string {
  if (platform !== 'win32') return posix.join(venv, 'bin', name);
  return win32.join(venv, 'Scripts', /\.(exe|cmd|bat)$/i.test(name) ? name : `${name}.exe`);
}

/** Where a venv on this system has its packages. */
export function sitePackagesOf(venv: string): string {
  if (process.platform === 'win32') return join(venv, 'Lib', 'site-packages');
  const python = namesIn(join(venv, 'lib')).find((name) => /^(python|pypy)\d/.test(name));
  return join(venv, 'lib', python ?? '', 'site-packages');
}

/** The command and variables with which `uvx` runs a program of a venv, if the venv has it. */
export function pypiCommand(
  program: string,
  args: readonly string[],
  { venv, path, platform, exists }: VenvPlace,
): Pick<LaunchSpec, 'cmd' | 'args' | 'env'> & { isOwn: boolean } {
  const paths = platform === 'win32' ? win32 : posix;
  const usual = venvProgram(venv, program, platform);
  const others = platform === 'win32' ? ['.cmd', '.bat'] : [];
  const own = [usual, ...others.map((ending) => usual.replace(/\.exe$/, ending))].find(exists);
  const env = { PATH: [paths.dirname(usual), path].filter(Boolean).join(paths.delimiter) };
  return { cmd: own ?? program, args, env, isOwn: own !== undefined };
}
