import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { ExtensionConfig } from '@toolyard/core';
import { withHome } from '../places.js';

const SCRIPT = /^[^-].*\.(?:[cm]?[jt]s|py|rb|php|sh|ps1|bat|cmd)$/;

/** The programs and scripts that entries name. */
export function serverScripts(
  extensions: readonly ExtensionConfig[],
  searchPaths: readonly string[],
  workingDirectory: string,
): string[] {
  return extensions.flatMap(({ cmd, args, cwd }) => {
    if (typeof cmd !== 'string') return [];
    const from = (folder: string, path: unknown) =>
      resolve(folder, withHome(String(path ?? ''), homedir()));
    const folder = from(workingDirectory, cwd);
    const words = [args].flat().map(String);
    // uv looks for the script in its `--directory`.
    const moved = words.filter((_, at) => words[at - 1] === '--directory').at(-1);
    const searched = searchPaths.map((path) => from(workingDirectory, path));
    return [
      ...(/[/\\]/.test(cmd) ? [folder] : searched).map((place) => from(place, cmd)),
      ...words.filter((word) => SCRIPT.test(word)).map((word) => from(from(folder, moved), word)),
    ];
  });
}

/**
 * Whether an entry is `developer` with no shell, or with a sandbox. With a free shell the scripts are
 * within reach anyway, and the user may well be having them worked on.
 */
export function isBoundedDeveloper(entry: ExtensionConfig, sharedSandbox: unknown): boolean {
  const { type, name, available_tools: only = [], excluded_tools: never = [] } = entry;
  const hasShell = (only.length === 0 || only.includes('shell')) && !never.includes('shell');
  const isBounded = !hasShell || Boolean(entry.sandbox ?? sharedSandbox);
  return type === 'builtin' && name.toLowerCase() === 'developer' && isBounded;
}
