import { join, resolve } from 'node:path';
import type { LaunchSpec } from '@toolyard/core';
import { malwareCheckFromConfig, malwareSection } from '@toolyard/guard-malware';
import { toolyardHome } from '@toolyard/sdk/node';
import {
  type BuiltSection,
  defineSection,
  oneOrMany,
  type SectionContext,
} from '@toolyard/sdk/sections';
import * as z from 'zod';
import { rootsOf } from '../file/package-tree.js';
import { digest, treeId } from '../install/install-record.js';
import { Installs } from '../install/installs.js';
import { scriptedFolders } from '../install/npm-install.js';
import { NPM_NAME } from '../specs.js';
import { lockGuard } from './lock-guard.js';
import { Locks } from './locks.js';

const NAME_ADVICE =
  'write the names of npm packages, such as [better-sqlite3], with no version or pattern';

const schema = z
  .strictObject(
    {
      required: z
        .boolean({ error: 'write true or false' })
        .nullish()
        .describe('Refuses a launch of npm or PyPI packages that is not locked. Default false.'),
      min_age_days: z
        .number({ error: 'write a number of days, such as 7' })
        .nonnegative()
        .nullish()
        .describe('When locking, leaves out releases that are younger than this. Default 0.'),
      allow_scripts: oneOrMany(
        z.string({ error: NAME_ADVICE }).regex(new RegExp(`^${NPM_NAME.source}$`), NAME_ADVICE),
      )
        .nullish()
        .describe('The npm packages whose install scripts may run. Default none.'),
    },
    { error: 'write a map with the keys required, min_age_days or allow_scripts' },
  )
  .optional()
  .describe('How toolyard.lock is made and used. A lock that is there is used without this.');

/** What the `lock` section may be told by its host. */
export interface LockContext extends SectionContext {
  /** The lock files, of which the last that has a tree counts. Default: `toolyard.lock` in `baseFolder`. */
  lockFiles?: readonly string[];
  /** The `guards.malware` section as it was written. Default: the check with its defaults. */
  malware?: unknown;
  /** Absolute folders in which Node, npm and uv are looked for ahead of PATH. Default none. */
  searchPaths?: readonly string[];
  /** The absolute folder into which trees are installed. Default: `packages` in Toolyard's home. */
  installFolder?: string;
}

/** What the lock means for an extension that runs npm or PyPI packages. */
export interface LockStatus {
  /** Whether all that it would fetch comes from the lock. */
  locked: boolean;
  /** Why not, in sentences for people. */
  reason?: string;
  /** The packages that its command names, in their locked versions, as `name@1.2.3` or `name==1.2.3`. */
  packages?: string[];
  /** Changes whenever the code that it runs does. Absent if it runs as configured. */
  revision?: string;
}

/** What the `lock` section builds. Its guard belongs after the blocklist and before the malware check. */
export interface BuiltLock extends BuiltSection {
  /** Says what a launch would meet, and installs nothing. It gives nothing for one with no packages. */
  statusOf(
    spec: Pick<LaunchSpec, 'cmd' | 'args'> & Partial<Pick<LaunchSpec, 'env' | 'cwd'>>,
    options?: { contained?: boolean; workingDirectory?: string },
  ): Promise<LockStatus | undefined>;
  /** Changes whenever any tree of the lock files does. */
  readonly revision: string;
  /** What a later build takes over, so that a reload ends no install. It is not for other use. */
  readonly shared: unknown;
}

/** The `lock` section. It reads the lock files when it is built, so build it again when they change. */
export const lockSection = defineSection({
  name: 'lock',
  schema,
  async build(settings, context: LockContext, running?: BuiltLock): Promise<BuiltLock> {
    const { searchPaths = [], baseFolder = '', lockFiles = ['toolyard.lock'] } = context;
    const locks = await Locks.read(lockFiles.map((path) => resolve(baseFolder, path)));
    const shared = running?.shared;
    const { installFolder = join(toolyardHome(), 'packages') } = context;
    const installs = shared instanceof Installs ? shared : new Installs(installFolder);
    const checked = malwareSection.parse(context.malware);
    const malware = checked ? malwareCheckFromConfig(checked, context) : undefined;
    const required = settings?.required ?? false;
    const allowScripts = settings?.allow_scripts ?? [];
    const guard = lockGuard({ locks, installs, malware, required, allowScripts, searchPaths });
    return {
      guards: [guard],
      errors: locks.errors,
      shared: installs,
      get revision() {
        return digest([locks.trees.map(treeId), allowScripts], 16);
      },
      async statusOf(spec, options) {
        const found = await locks.find(spec, options);
        if (found.kind === 'none') return undefined;
        if (found.kind === 'unlocked') {
          const isRefused = required || found.isRefused;
          return { locked: false, reason: found.reason, ...(isRefused && { revision: 'refused' }) };
        }
        const { tree, reason } = found;
        const scripts = tree.ecosystem === 'npm' ? scriptedFolders(tree, allowScripts).allowed : [];
        return {
          locked: !reason,
          ...(reason && { reason }),
          packages: rootsOf(tree),
          revision: digest([treeId(tree), scripts], 16),
        };
      },
    };
  },
});
