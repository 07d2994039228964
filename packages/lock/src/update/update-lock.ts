import type { LockFile } from '../file/format.js';
import { lockPathOf, updateLockFile } from '../file/lock-file.js';
import { formatLock } from '../file/lock-text.js';
import type { ResolveOptions } from '../resolve/workspace.js';
import { locksOf, reportIn } from './check-lock.js';
import { Claims, droppedTrees } from './claims.js';
import type { LockEntry, LockReport } from './entry.js';
import { lockTree, type MalwareOptions, type TreeOutcome } from './lock-tree.js';

const AT_ONCE = 4;

/** Options of `updateLock`. */
export interface UpdateOptions
  extends MalwareOptions,
    Pick<ResolveOptions, 'minAgeDays' | 'launcher' | 'signal'> {
  /** Chooses the entries to resolve again although they are locked. Default none. */
  renews?(entry: LockEntry): boolean;
  /** Chooses the entries to lock, check and report. Default: those that are not disabled. */
  includes?(entry: LockEntry): boolean;
  /** Chooses, by their keys, the trees that are dropped if no entry uses them. Default all. */
  releases?(key: string): boolean;
  /** Reports what would change, and writes nothing. Default false. */
  dryRun?: boolean;
  /** Removes the file if the change leaves nothing in it. Default false. */
  removeIfEmpty?: boolean;
  /** Hears when work on an entry begins. */
  onEntry?(entry: LockEntry): void;
}

/**
 * Brings the lock file beside the last of `configs` into line with their entries. A tree that is
 * locked stays as it is, and an entry that fails has no effect on the others. `changed` says
 * whether the file was written or, in a dry run, would be.
 */
export async function updateLock(
  entries: readonly LockEntry[],
  configs: readonly string[],
  options: UpdateOptions = {},
): Promise<LockReport & { changed: boolean }> {
  const { includes = ({ disabled }: LockEntry) => !disabled, releases = () => true } = options;
  const { own, merged } = await locksOf(configs);
  const included = entries.filter(includes);
  const outcomes = await lockTrees(included, entries, merged, options);
  options.signal?.throwIfAborted();

  const claims = new Claims(configs);
  let unused: string[] = [];
  // Another process may have written the file in the meantime, so the changes go into what is there now.
  const change = (current: LockFile): LockFile => {
    const [trees, unlockable] = [{ ...current.trees }, { ...current.unlockable }];
    for (const [key, { tree, refusal }] of outcomes) {
      const configs = claims.with((trees[key] ?? unlockable[key])?.configs);
      if (tree) trees[key] = { ...tree, configs };
      else if (refusal) unlockable[key] = { ...refusal, configs };
    }
    const next = claims.settle({ ...current, trees, unlockable }, entries, releases);
    unused = droppedTrees(current, next);
    return next;
  };
  // With nothing to write, the folder is not touched: it may be read-only, or not there yet.
  const differs = formatLock(change(own)) !== formatLock(own);
  const path = lockPathOf(configs.at(-1) ?? '');
  const changed = differs && (options.dryRun || (await updateLockFile(path, change, options)));
  const reports = included.flatMap((entry) => {
    const outcome = entry.launch.kind === 'lockable' && outcomes.get(entry.launch.key);
    return outcome ? { name: entry.name, ...outcome.report } : (reportIn(merged, entry) ?? []);
  });
  return { entries: reports, unused, changed };
}

/**
 * Entries that ask for the same are resolved once, with the settings of the first. A disabled one
 * gives way to any of `all` that is enabled, since that is the one that will install the tree.
 */
async function lockTrees(
  entries: readonly LockEntry[],
  all: readonly LockEntry[],
  { trees }: LockFile,
  { renews = () => false, onEntry, ...options }: UpdateOptions,
): Promise<Map<string, TreeOutcome>> {
  const keyOf = ({ launch }: LockEntry) => launch.kind === 'lockable' && launch.key;
  const renewed = new Set(entries.filter(renews).map(keyOf));
  const outcomes = new Map<string, TreeOutcome>();
  const waiting = entries.filter(
    (entry, at) => entries.findIndex((other) => keyOf(other) === keyOf(entry)) === at,
  );
  const work = async (): Promise<void> => {
    for (let entry = waiting.shift(); entry; entry = waiting.shift()) {
      const key = keyOf(entry);
      const enabled = entry.disabled && all.find((it) => !it.disabled && keyOf(it) === key);
      const { launch, env, workingDirectory, obstacle } = enabled || entry;
      if (launch.kind !== 'lockable') continue;
      onEntry?.(entry);
      const own = { ...options, env, workingDirectory, obstacle, renew: renewed.has(launch.key) };
      outcomes.set(launch.key, await lockTree(launch, trees[launch.key], own));
    }
  };
  // Each has ended its process and removed its folder before an abort is passed on.
  const ends = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
  return outcomes;
}
