import { join } from 'node:path';
import type { Workspace } from './workspace.js';

/** Versions of npm that do not know these only warn of them. */
const REGISTRY_ONLY = Object.fromEntries(
  ['git', 'remote', 'file', 'directory'].map((kind) => [`npm_config_allow_${kind}`, 'none']),
);

/**
 * To read the manifest of a commit on GitHub, npm 10 packs it, and runs its `prepare` script in
 * spite of `--ignore-scripts`. Taking packages from a registry needs no process, so npm gets none.
 */
const NO_PROCESSES = String.raw`if (/(^|[\\/])npm(-cli\.js)?$/.test(process.argv[1] ?? '')) {
  require('node:child_process').ChildProcess.prototype.spawn = () => {
    throw Object.assign(new Error('npm may start no process here.'), { code: 'EALLOWGIT' });
  };
}
`;

/** The variables under which npm takes packages only from a registry, and starts no process. */
export async function npmLimits({ folder, write }: Workspace): Promise<Record<string, string>> {
  await write('no-processes.cjs', NO_PROCESSES);
  const preload = `--require ${JSON.stringify(join(folder, 'no-processes.cjs'))}`;
  return { ...REGISTRY_ONLY, NODE_OPTIONS: preload };
}
