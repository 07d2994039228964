import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { hasCode } from '@toolyard/sdk/process';
import { CLIENTS, type Client, type Desktop } from './clients.js';

const MAX_PLUGIN_FOLDERS = 100;

/** A file in which a client lists servers. */
export interface ClientFile {
  client: Client;
  /** A project's file may have been written by anybody. */
  scope: 'user' | 'project';
  path: string;
  /** A text to read in place of what the file has now. */
  source?: string;
}

/** The user's file of a client: the one that exists, or else where a new one belongs. */
export function userFileOf(client: Client, desktop: Desktop): ClientFile {
  const paths = client.userFiles(desktop);
  const [first = ''] = paths;
  return { client, scope: 'user', path: paths.find((path) => existsSync(path)) ?? first };
}

/** The files that exist, the user's before the project's. None is opened. */
export function findClientFiles(desktop: Desktop, clients = CLIENTS): ClientFile[] {
  const existing = (scope: ClientFile['scope'], pathsOf: (client: Client) => string[]) =>
    clients.flatMap((client) =>
      pathsOf(client)
        .filter((path) => existsSync(path))
        .map((path): ClientFile => ({ client, scope, path })),
    );
  const users = existing('user', (client) => client.userFiles(desktop));
  const projects = existing('project', (client) => client.projectFiles(desktop).flatMap(expand));
  // In the home folder, the user's files lie where a project's would.
  const own = new Set(users.map(({ path }) => realpathSync(path)));
  return [...users, ...projects.filter(({ path }) => !own.has(realpathSync(path)))];
}

function expand(path: string): string[] {
  const star = path.lastIndexOf(`${sep}*${sep}`);
  if (star < 0) return [path];
  const [folder, rest] = [path.slice(0, star), path.slice(star + 3)];
  try {
    const names = readdirSync(folder).sort().slice(0, MAX_PLUGIN_FOLDERS);
    return names.map((name) => join(folder, name, rest));
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'].some((code) => hasCode(error, code))) return [];
    throw error;
  }
}
