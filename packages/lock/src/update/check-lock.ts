import { EMPTY_LOCK, type LockFile } from '../file/format.js';
import { lockPathOf, readLockFile } from '../file/lock-file.js';
import { Claims, droppedTrees } from './claims.js';
import { describeTree } from './describe-tree.js';
import type { LockEntry, LockEntryReport, LockReport } from './entry.js';

/** Compares a config's entries with its lock file. It starts nothing and asks no registry. */
export async function checkLock(
  entries: readonly LockEntry[],
  configs: readonly string[],
): Promise<LockReport> {
  const { own, merged } = await locksOf(configs);
  const settled = new Claims(configs).settle(own, entries, () => true);
  return {
    entries: entries.flatMap((entry) => (entry.disabled ? [] : (reportIn(merged, entry) ?? []))),
    unused: droppedTrees(own, settled),
  };
}

/**
 * The lock beside the last of a config's files, which is empty if there is none. `merged` also has
 * what is locked beside the earlier files, as a start finds it.
 */
export async function locksOf(
  configs: readonly string[],
): Promise<{ own: LockFile; merged: LockFile }> {
  let own = EMPTY_LOCK;
  let merged = own;
  for (const config of configs) {
    own = (await readLockFile(lockPathOf(config))) ?? EMPTY_LOCK;
    const unlockable = { ...merged.unlockable, ...own.unlockable };
    merged = { ...own, trees: { ...merged.trees, ...own.trees }, unlockable };
  }
  return { own, merged };
}

/** What a lock has for an entry. Gives nothing for one that fetches no packages. */
export function reportIn(lock: LockFile, { name, launch }: LockEntry): LockEntryReport | undefined {
  if (launch.kind === 'none') return undefined;
  if (launch.kind === 'unknown') return { name, status: 'failed', reason: launch.reason };
  if (launch.kind === 'unlockable') return { name, status: 'unlockable', reason: launch.reason };
  const tree = lock.trees[launch.key];
  if (tree) return { name, status: 'kept', ...describeTree(tree) };
  const { reason, blocked } = lock.unlockable?.[launch.key] ?? {};
  if (reason === undefined) return { name, status: 'missing' };
  return { name, status: blocked ? 'blocked' : 'unlockable', reason };
}
