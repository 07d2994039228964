import { ToolyardError } from '@toolyard/core';
import type { LockedTree, LockFile } from '../file/format.js';
import { readLockFile } from '../file/lock-file.js';
import { readLaunch } from '../launch/read-launch.js';
import type { LockableLaunch } from '../launch/reading.js';

/** What the locks have for one launch. */
export type Finding =
  | { kind: 'none' }
  /** `isRefused` if a lock that may have it cannot be read, or its tree was found to have malware. */
  | { kind: 'unlocked'; reason: string; isRefused?: boolean }
  /** `reason` if the server's own arguments fetch more, which is not locked. */
  | { kind: 'locked'; launch: LockableLaunch; tree: LockedTree; path: string; reason?: string };

type Command = Parameters<typeof readLaunch>[0];

/** The lock files of a config, as they were at one moment. */
export class Locks {
  private constructor(
    private readonly files: ReadonlyMap<string, LockFile | ToolyardError | undefined>,
  ) {}

  /** The files need not exist. Of several that have a tree, the last counts. */
  static async read(paths: readonly string[]): Promise<Locks> {
    const files = paths.map(async (path) => {
      const file = await readLockFile(path).catch((error) => {
        if (error instanceof ToolyardError) return error;
        throw error;
      });
      return [path, file] as const;
    });
    return new Locks(new Map(await Promise.all(files)));
  }

  /** Why files could not be read. */
  get errors(): string[] {
    return [...this.files.values()].flatMap((it) => (it instanceof Error ? it.message : []));
  }

  get trees(): LockedTree[] {
    return [...this.files.values()].flatMap((it) =>
      it instanceof Error ? [] : Object.values(it?.trees ?? {}),
    );
  }

  async find(command: Command, options: Parameters<typeof readLaunch>[1]): Promise<Finding> {
    const launch = await readLaunch(command, options);
    if (launch.kind === 'none') return launch;
    if (launch.kind === 'unlockable') return { kind: 'unlocked', reason: launch.reason };
    const paths = [...this.files.keys()].reverse();
    for (const path of paths) {
      const file = this.files.get(path);
      if (file instanceof Error) return { kind: 'unlocked', reason: file.message, isRefused: true };
      const tree = file?.trees[launch.key];
      if (!tree) continue;
      const inner = await readLaunch({ cmd: launch.program ?? 'server', args: launch.args });
      const reason = 'Its arguments run a further package runner, whose packages cannot be locked.';
      return { kind: 'locked', launch, tree, path, ...(inner.kind !== 'none' && { reason }) };
    }
    for (const file of paths.map((path) => this.files.get(path))) {
      const known = file instanceof Error ? undefined : file?.unlockable?.[launch.key];
      if (!known) continue;
      const advice = known.blocked ? ' If that has changed, run "toolyard lock" again.' : '';
      return { kind: 'unlocked', reason: `${known.reason}${advice}`, isRefused: known.blocked };
    }
    const [path = 'toolyard.lock'] = paths;
    const lack = this.files.get(path)
      ? `${path} does not have its packages`
      : `There is no ${path}`;
    return { kind: 'unlocked', reason: `${lack}. Run "toolyard lock".` };
  }
}
