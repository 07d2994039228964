import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isJsonObject, ToolyardError } from '@toolyard/core';
import { toolyardHome, withFileLock } from '@toolyard/sdk/node';
import { pruneCopies } from '../copies/prune-copies.js';
import { readLockFile } from '../file/lock-file.js';
import {
  INSTALL_NAME,
  namesIn,
  RECORD_FILE,
  RECORD_VERSION,
  readInstall,
  readRecord,
  treeId,
} from './install-record.js';
import { removeInstall } from './installs.js';
import { savedFileIn } from './saved-files.js';
import { isRunning, notedLocks, sweepMarks } from './usage.js';

/** How much longer ago than another install of the same tree one may last have been started. */
const SUPERSEDED_MS = 30 * 24 * 3600 * 1000;
/** Whoever holds an install's lock for longer is installing it. */
const LOCK_WAIT_MS = 2000;

/** What pruning did with one install. */
export interface PrunedInstall {
  folder: string;
  removed: boolean;
  /** Why it was removed or kept, in a few words for people. */
  reason: string;
}

/** Options of `pruneInstalls`. */
export interface PruneOptions {
  /** Lock files whose trees stay, beside all those for which a server has been started. Default none. */
  locks?: readonly string[];
  /** Only says what would be removed. Default false. */
  dryRun?: boolean;
  /** Where the installs are. Default: `packages` in Toolyard's home. */
  folder?: string;
}

type Verdict = Omit<PrunedInstall, 'folder'>;

const keep = (reason: string): Verdict => ({ removed: false, reason });
const remove = (reason: string): Verdict => ({ removed: true, reason });

/** Removes the installs that are not running and that no known lock file uses. */
export async function pruneInstalls(options: PruneOptions = {}): Promise<PrunedInstall[]> {
  const root = resolve(options.folder ?? join(toolyardHome(), 'packages'));
  const found = namesIn(root).flatMap((name) => {
    const tree = INSTALL_NAME.exec(name)?.[1];
    if (!tree) return [];
    const locks = notedLocks(join(root, name));
    return { name, tree, locks, usedAt: Math.max(0, ...locks.map(({ usedAt }) => usedAt)) };
  });
  const given = (options.locks ?? []).map((path) => resolve(path));
  const trees = await treesOf([...given, ...found.flatMap(({ locks }) => locks.map(pathOf))]);

  function judge({ name, tree, locks, usedAt }: (typeof found)[number]): Verdict {
    if (isRunning(root, name)) return keep('it is running');
    const record = readRecord(join(root, name));
    if (isJsonObject(record) && Number(record.version) > RECORD_VERSION)
      return keep('a newer Toolyard made it');
    if (!readInstall(root, name)) return remove('it is unfinished or broken');
    const unread = locks.map(pathOf).find((path) => !trees.get(path));
    if (unread) return keep(`${unread} may use it, and cannot be read`);
    const [user] = [...trees].find(([, ids]) => ids?.includes(tree)) ?? [];
    if (!user) return remove('no lock file uses it');
    const isSuperseded = (path: string) =>
      found.some(
        (other) =>
          other.tree === tree &&
          other.locks.some((it) => it.path === path && it.usedAt > usedAt + SUPERSEDED_MS),
      );
    return locks.length > 0 && locks.map(pathOf).every(isSuperseded)
      ? remove('an install for another runtime or allow_scripts has taken its place')
      : keep(`${user} uses it`);
  }

  const outcomes: PrunedInstall[] = [];
  for (const install of found) {
    let verdict = judge(install);
    const saved = verdict.removed && savedFileIn(join(root, install.name));
    if (saved) verdict = keep(`its server has saved ${saved}. Move or delete that file first`);
    if (verdict.removed && !options.dryRun)
      verdict = await removeIfIdle(root, install.name, () => judge(install));
    outcomes.push({ folder: join(root, install.name), ...verdict });
  }
  outcomes.push(...(await pruneCopies(root, options.dryRun ?? false)));
  if (!options.dryRun) sweepMarks(root);
  return outcomes;
}

function pathOf({ path }: { path: string }): string {
  return path;
}

/** The ids of each lock file's trees: none if the file is gone, and `undefined` if it cannot be read. */
async function treesOf(paths: readonly string[]): Promise<Map<string, string[] | undefined>> {
  const trees = new Map<string, string[] | undefined>();
  for (const path of new Set(paths)) {
    try {
      trees.set(path, Object.values((await readLockFile(path))?.trees ?? {}).map(treeId));
    } catch (error) {
      if (!(error instanceof ToolyardError)) throw error;
      trees.set(path, undefined);
    }
  }
  return trees;
}

async function removeIfIdle(root: string, name: string, judge: () => Verdict): Promise<Verdict> {
  const folder = join(root, name);
  const [record, hidden] = [join(folder, RECORD_FILE), join(folder, `${RECORD_FILE}.pruning`)];
  const work = async (): Promise<Verdict> => {
    const verdict = judge();
    if (!verdict.removed) return verdict;
    if (existsSync(record)) {
      // A start sets its mark and then reads the record. From here on, it waits for the lock.
      await rename(record, hidden);
      if (isRunning(root, name)) return rename(hidden, record).then(() => keep('it is running'));
    }
    await removeInstall(folder);
    return verdict;
  };
  const signal = AbortSignal.timeout(LOCK_WAIT_MS);
  return withFileLock(folder, work, { signal }).catch((error) => {
    if (error !== signal.reason) throw error;
    return keep('it is being installed');
  });
}
