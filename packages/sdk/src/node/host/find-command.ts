import { accessSync, constants, existsSync, lstatSync, readlinkSync, statSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { ToolyardError } from '@toolyard/core';
import { hasCode } from '../../error-code.js';
import type { Environment } from './base-environment.js';
import { installFolders } from './install-folders.js';

/** Where and how a command is looked for. */
export interface CommandSearch {
  /** The folders to try before the usual install folders. */
  folders: readonly string[];
  cwd: string;
  host: Environment;
  platform: NodeJS.Platform;
}

const STORE_ALIAS = /[\\/]Microsoft[\\/]WindowsApps[\\/].+\.exe$/i;
/** What the alias `python.exe` leads to while Python is not installed. */
const OPENS_THE_STORE = /AppInstaller\w*Redirector\.exe$/i;

const SOURCES: [RegExp, string][] = [
  [/^(node|npm|npx)$/, 'Install Node.js from https://nodejs.org'],
  [
    /^uvx?$/,
    'Install uv with `pipx install uv`, `brew install uv` or `winget install astral-sh.uv` (see https://docs.astral.sh/uv/getting-started/installation/)',
  ],
  [/^(python|pip)[\d.]*$/, 'Install Python from https://www.python.org/downloads/'],
  [/^pipx$/, 'Install pipx from https://pipx.pypa.io'],
  [/^(pnpm|yarn)$/, 'Install it with `corepack enable`'],
  [/^bunx?$/, 'Install Bun from https://bun.sh'],
  [/^deno$/, 'Install Deno from https://deno.com'],
  [/^docker$/, 'Install Docker from https://docs.docker.com/get-docker/'],
];

/** The file that a command names, and the PATH with which to run it. */
export function findCommand(
  cmd: string,
  search: CommandSearch,
  isProgram: (file: string) => boolean = search.platform === 'win32'
    ? isWindowsProgram
    : isExecutable,
): { file: string; path: string } {
  const { folders, cwd, host, platform } = search;
  const windows = platform === 'win32';
  const paths = windows ? win32 : posix;
  const endings = windows ? windowsEndings(cmd, host) : [''];
  const findIn = (places: readonly string[]) =>
    places
      .flatMap((place) => endings.map((ending) => paths.resolve(cwd, place, cmd + ending)))
      .find(isProgram);

  const isPath = paths.basename(cmd) !== cmd;
  const file = isPath ? findIn([cwd]) : (findIn(folders) ?? findIn(installFolders(host, platform)));
  if (file === undefined) throw isPath ? notAProgram(paths.resolve(cwd, cmd)) : notFound(cmd);
  if (folders.includes(paths.dirname(file))) return { file, path: folders.join(paths.delimiter) };
  // A program that is off the PATH often needs a neighbour: `npx` runs `env node`.
  const usual = installFolders(host, platform).filter((folder) => existsSync(folder));
  const widened = new Set([...folders, paths.dirname(file), ...usual]);
  return { file, path: [...widened].join(paths.delimiter) };
}

/** Node ships a shell script `npx` beside `npx.cmd`, so a bare name is never tried as it is. */
function windowsEndings(cmd: string, host: Environment): string[] {
  const endings = (host.PATHEXT ?? '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';').filter(Boolean);
  return endings.includes(win32.extname(cmd).toLowerCase()) ? [''] : endings;
}

function isExecutable(file: string): boolean {
  try {
    if (!existsSync(file)) return false;
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch (error) {
    if (hasCode(error, 'EACCES', 'EPERM', 'ENOENT', 'UNKNOWN')) return false;
    throw error;
  }
}

/** A Store alias, such as `python.exe`, is a link that can be started but that `stat` cannot follow. */
export function isWindowsProgram(file: string): boolean {
  if (isExecutable(file)) return true;
  if (!STORE_ALIAS.test(file)) return false;
  try {
    return lstatSync(file).isSymbolicLink() && !OPENS_THE_STORE.test(readlinkSync(file));
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return false;
    // Some versions of Node cannot read the link either.
    return hasCode(error, 'EACCES', 'EPERM', 'EINVAL', 'UNKNOWN');
  }
}

function notFound(cmd: string): ToolyardError {
  const name = cmd.toLowerCase().replace(/\.(exe|cmd|bat)$/, '');
  const source = SOURCES.find(([pattern]) => pattern.test(name))?.[1] ?? 'Install it';
  const mend = /\s/.test(cmd)
    ? 'Give the program alone as `cmd`, and its arguments as `args`.'
    : `${source}. If it is installed, add its folder to PATH or \`search_paths\`.`;
  return new ToolyardError(
    'START_FAILED',
    `The command "${cmd}" was not found on PATH or in the usual install folders. ${mend}`,
    { details: { command: cmd } },
  );
}

function notAProgram(file: string): ToolyardError {
  const problem = existsSync(file)
    ? 'is not an executable file. Run `chmod +x` on it, or name its interpreter as `cmd`'
    : 'was not found. Install it, or correct the path';
  return new ToolyardError('START_FAILED', `The command "${file}" ${problem}.`, {
    details: { command: file },
  });
}
