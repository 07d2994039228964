import type { PackageTree } from '@toolyard/guard-malware';
import type { Tree } from '../file/format.js';
import { packageTreeOf } from '../file/package-tree.js';
import { readLaunch } from '../launch/read-launch.js';
import { type LockableLaunch, NotLockable, type UnlockableLaunch } from '../launch/reading.js';
import { resolveNpm } from './resolve-npm.js';
import { resolvePypi } from './resolve-pypi.js';
import { requireNpmsRegistry } from './surroundings.js';
import { inWorkspace, type ResolveOptions } from './workspace.js';

/** Asks the registry for a launch's tree, and runs none of its code. It may throw `NotLockable`. */
export async function resolveTree(
  launch: LockableLaunch,
  options: ResolveOptions = {},
): Promise<{ tree: Tree; warnings: string[] }> {
  const { workingDirectory = process.cwd(), env = {} } = options;
  if (launch.request.ecosystem === 'PyPI')
    return inWorkspace(launch, options, (workspace) => resolvePypi(launch, workspace, options));
  await requireNpmsRegistry(launch, workingDirectory, env);
  return inWorkspace(launch, options, (workspace) => resolveNpm(launch, workspace, options));
}

/** What a command would install. It is `none` if the command fetches nothing from npm or PyPI. */
export type CommandTree =
  { kind: 'resolved'; tree: PackageTree; warnings: string[] } | UnlockableLaunch | { kind: 'none' };

/**
 * Resolves the whole tree of one command for the malware check, and runs none of its code. It
 * rejects if npm or uv fails, as for an unknown package or a registry that is out of reach.
 */
export async function resolveCommandTree(
  [cmd = '', ...args]: readonly string[],
  options: ResolveOptions = {},
): Promise<CommandTree> {
  const reading = await readLaunch({ cmd, args, env: options.env, cwd: options.workingDirectory });
  if (reading.kind !== 'lockable') return reading;
  try {
    const { tree, warnings } = await resolveTree(reading, options);
    return { kind: 'resolved', tree: packageTreeOf(tree), warnings };
  } catch (error) {
    if (error instanceof NotLockable) return { kind: 'unlockable', reason: error.message };
    throw error;
  }
}
