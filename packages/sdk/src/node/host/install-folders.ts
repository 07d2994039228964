import { existsSync, readdirSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import type { Environment } from './base-environment.js';

const IN_HOME = [
  '.local/bin',
  '.cargo/bin',
  '.bun/bin',
  '.deno/bin',
  '.volta/bin',
  '.npm-global/bin',
  '.local/share/pnpm',
  'Library/pnpm',
  '.local/share/fnm/aliases/default/bin',
  '.local/share/mise/shims',
  '.asdf/shims',
  '.pyenv/shims',
  '.docker/bin',
  'go/bin',
];

const IN_SYSTEM = [
  '/opt/homebrew/bin',
  '/usr/local/bin',
  '/opt/local/bin',
  '/home/linuxbrew/.linuxbrew/bin',
  '/snap/bin',
  '/usr/bin',
  '/bin',
];

/** Where installers put programs, which the short PATH of a desktop app leaves out. */
export function installFolders(host: Environment, platform: NodeJS.Platform): string[] {
  if (platform === 'win32') {
    const under = (root: string | undefined, ...folders: string[]) =>
      root ? folders.map((folder) => win32.join(root, folder)) : [];
    return [
      win32.dirname(process.execPath),
      ...under(host.ProgramFiles, 'nodejs', 'Docker/Docker/resources/bin'),
      ...under(host.APPDATA, 'npm'),
      ...under(host.LOCALAPPDATA, 'pnpm', 'Volta/bin', 'Microsoft/WinGet/Links'),
      ...under(
        host.USERPROFILE,
        '.local/bin',
        '.cargo/bin',
        '.bun/bin',
        '.deno/bin',
        'scoop/shims',
      ),
      ...under(host.LOCALAPPDATA, 'Microsoft/WindowsApps'),
    ];
  }
  const home = host.HOME && posix.join(host.HOME, '/');
  return [
    posix.dirname(process.execPath),
    ...(home ? [...IN_HOME.map((folder) => home + folder), ...nvmFolders(home)] : []),
    ...IN_SYSTEM,
  ];
}

/** The folder of the newest Node that nvm has installed, if any. */
function nvmFolders(home: string): string[] {
  const root = posix.join(home, '.nvm/versions/node');
  if (!existsSync(root)) return [];
  // `localeCompare` would load collation tables of several megabytes.
  const padded = (version: string) => version.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
  return readdirSync(root)
    .sort((a, b) => (padded(a) < padded(b) ? 1 : -1))
    .slice(0, 1)
    .map((version) => posix.join(root, version, 'bin'));
}
