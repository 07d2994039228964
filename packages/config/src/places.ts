import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import type { ConfigOptions } from './config.js';

/** The folders to which a config may refer. */
export interface Places {
  workspace: string;
  home: string;
  /** Is told of each file that an entry reads. */
  includes?: Set<string>;
}

const CLIENT_FOLDER = /^\.(?:vscode|cursor|gemini|codex|zed|claude|roo|kiro|opencode)$/;

export function placesOf({ file, workspaceFolder, homeFolder }: ConfigOptions): Places {
  const home = homeFolder ?? homedir();
  if (workspaceFolder !== undefined) return { home, workspace: resolve(workspaceFolder) };
  if (file === undefined) return { home, workspace: process.cwd() };
  const folder = dirname(resolve(file));
  if (!CLIENT_FOLDER.test(basename(folder))) return { home, workspace: folder };
  // A client's folder in the home folder holds settings for every project.
  return { home, workspace: dirname(folder) === home ? process.cwd() : dirname(folder) };
}

export function withHome(path: string, home: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => home);
}
