import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '@toolyard/core';
import type { MalwareTreeCheck } from '@toolyard/guard-malware';
import type { LockedTree, Tree, UnlockableRequest } from '../file/format.js';
import { packageTreeOf } from '../file/package-tree.js';
import { type LockableLaunch, NotLockable } from '../launch/reading.js';
import { resolveTree } from '../resolve/resolve-tree.js';
import type { ResolveOptions } from '../resolve/workspace.js';
import { changesBetween, describeTree } from './describe-tree.js';
import type { LockEntry, LockEntryReport } from './entry.js';

/** How trees are checked for malware. */
export interface MalwareOptions {
  /** Absent if the config switches the check off. */
  malware?: Pick<MalwareTreeCheck, 'checkTree'>;
  /** Locks no tree whose verdict is unknown. Default false. */
  failClosed?: boolean;
}

/** What became of one request. */
export interface TreeOutcome {
  report: Omit<LockEntryReport, 'name'>;
  /** What is to be written, if anything is. */
  tree?: Tree;
  /** What is to be written in place of a tree. */
  refusal?: Omit<UnlockableRequest, 'configs'>;
}

/** Resolves a launch, unless its `locked` tree is to stay, and checks the tree. It rejects only if aborted. */
export async function lockTree(
  launch: LockableLaunch,
  locked: LockedTree | undefined,
  {
    renew,
    obstacle,
    ...options
  }: ResolveOptions & MalwareOptions & Pick<LockEntry, 'obstacle'> & { renew: boolean },
): Promise<TreeOutcome> {
  const { malware, failClosed, signal } = options;
  const refused = (status: LockEntryReport['status'], reason: string): TreeOutcome => ({
    report: { status, reason, ...(locked && { tree: launch.key }) },
  });
  if (obstacle && (renew || !locked)) return refused('failed', obstacle);
  try {
    const { tree, warnings } =
      locked && !renew ? { tree: locked, warnings: [] } : await resolveTree(launch, options);
    const checked = await malware?.checkTree(packageTreeOf(tree), { signal });
    const why = checked?.reasons.join(' ') ?? '';
    if (checked?.verdict === 'blocked') {
      // The report's own sentences may name OSV's address.
      const hits = checked.advisories.map(({ id, chain = [] }) => `${id} in ${chain.join(' > ')}`);
      const refusal = { reason: `Its tree had malware: ${hits.join('; ')}.`, blocked: true };
      return { ...refused('blocked', why), ...(!locked && { refusal }) };
    }
    if (checked?.verdict === 'unknown') {
      if (failClosed)
        return refused('blocked', `${why} guards.malware.fail_closed refuses what is unknown.`);
      warnings.push(`Its malware verdict is unknown. ${why}`);
    }
    warnings.push(...(checked?.allowed ?? []));
    const facts = { ...describeTree(tree), ...(warnings.length > 0 && { warnings }) };
    if (!locked) return { tree, report: { status: 'added', ...facts } };
    if (isDeepStrictEqual({ ...tree, configs: locked.configs }, locked))
      return { report: { status: 'kept', ...facts } };
    return { tree, report: { status: 'updated', ...facts, changes: changesBetween(locked, tree) } };
  } catch (error) {
    signal?.throwIfAborted();
    const reason = messageOf(error);
    if (locked || !(error instanceof NotLockable)) return refused('failed', reason);
    return { ...refused('unlockable', reason), refusal: { reason } };
  }
}
