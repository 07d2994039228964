import { stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { hasCode, toolyardHome } from '@toolyard/sdk/node';
import { contains, follow } from './paths.js';

const CONFIG_FILES = ['toolyard.yaml', 'toolyard.yml', 'toolyard.lock'];
const HOME_MEMBERS = [
  'state',
  'memory',
  'plugins',
  'packages',
  'models',
  'vectors',
  'secrets.json',
];

/** What any host loads, or would at its next start, whichever config it runs now. */
export function usualHostPaths(workingDirectory: string): string[] {
  const home = toolyardHome();
  const named = process.env.TOOLYARD_CONFIG;
  return [
    ...[workingDirectory, process.cwd(), home].flatMap((folder) =>
      CONFIG_FILES.map((name) => resolve(folder, name)),
    ),
    ...(named ? [resolve(named), resolve(dirname(named), 'toolyard.lock')] : []),
    // A project may lie inside the home, and each member may be a link that leads out of it.
    ...(contains(home, resolve(workingDirectory)) ? [] : [home]),
    ...HOME_MEMBERS.map((name) => join(home, name)),
  ];
}

/** The files and folders that the host loads. They are looked up anew for each change. */
export class HostFiles {
  /** What was last seen at each path, so that it is still known after it or its folder is moved. */
  #identities = new Map<string, string | undefined>();

  constructor(private readonly list: () => Promise<readonly string[]>) {}

  /** The protected path that a real path is, or lies in, under whatever name. */
  async holding(real: string): Promise<string | undefined> {
    const [paths, own] = await Promise.all([this.look(), Promise.all(upFrom(real).map(identify))]);
    const places = await Promise.all(paths.map((path) => follow(path).catch(ifUnreachable)));
    return paths.find((path, index) => {
      const identity = this.#identities.get(path);
      if (identity !== undefined && own.includes(identity)) return true;
      return contains(folded(places[index] ?? path), folded(real));
    });
  }

  /** Notes what is at each protected path now, and gives the paths. */
  async look(): Promise<string[]> {
    const paths = [...new Set(await this.list())];
    const seen = paths.map(
      async (path) => [path, (await identify(path)) ?? this.#identities.get(path)] as const,
    );
    this.#identities = new Map(await Promise.all(seen));
    return paths;
  }
}

/** The same for every hard link and mount of a file. The time of birth tells a reused inode apart. */
async function identify(path: string): Promise<string | undefined> {
  const stats = await stat(path, { bigint: true }).catch(ifUnreachable);
  return stats?.ino ? `${stats.dev} ${stats.ino} ${stats.birthtimeNs}` : undefined;
}

function upFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))];
}

/** On macOS and Windows, a file that is yet to be made has many spellings. */
function folded(path: string): string {
  return process.platform === 'linux' ? path : path.normalize().toLowerCase();
}

/** The host cannot load through such a path either, and it must not stop every other write. */
function ifUnreachable(error: unknown): undefined {
  if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG')) throw error;
}
