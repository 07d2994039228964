import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import type { ConfigOptions } from './config.js';

/** The folders to which a config may refer. */
export interface Places {
  workspace: string;
  home: string;
  /** The folder in which the host works. */
  current: string;
  /** Is told of each file that an entry reads. */
  includes?: Set<string>;
}

const CLIENT_FOLDER =
  /^\.(?:vscode|cursor|gemini|codex|zed|claude|claude-plugin|continue|roo|kiro|opencode)$/;

export function placesOf(options: ConfigOptions): Places {
  const { file, workspaceFolder, workingDirectory, homeFolder: home = homedir() } = options;
  const current = resolve(workingDirectory ?? workspaceFolder ?? '.');
  if (workspaceFolder !== undefined) return { home, current, workspace: resolve(workspaceFolder) };
  if (file === undefined) return { home, current, workspace: process.cwd() };
  if (basename(file) === '.claude.json') return { home, current, workspace: current };
  const folder = dirname(resolve(file));
  if (!CLIENT_FOLDER.test(basename(folder))) return { home, current, workspace: folder };
  // A client's folder in the home folder holds settings for every project.
  return { home, current, workspace: dirname(folder) === home ? process.cwd() : dirname(folder) };
}

export function withHome(path: string, home: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => home);
}
