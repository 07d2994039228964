import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { LockFile } from '../file/format.js';
import type { LockEntry } from './entry.js';

const JOINED = ' + ';

/**
 * The configs of a folder share its lock file. Each tree lists those that use it, so that locking
 * one config never drops the trees of another.
 */
export class Claims {
  readonly #own: string;
  readonly #folder: string;

  /** `configs` are the files that are merged into one config. The lock is beside the last. */
  constructor(configs: readonly string[]) {
    this.#own = configs.map((file) => basename(file)).join(JOINED);
    this.#folder = dirname(configs.at(-1) ?? '');
  }

  /** These configs, and this one. */
  with(configs: readonly string[] = []): string[] {
    return [...new Set([...configs, this.#own])].sort();
  }

  /**
   * The lock with this config's claim on what its entries use, and on nothing else that `releases`
   * chooses. What no config that still exists then claims is left out.
   */
  settle(
    lock: LockFile,
    entries: readonly LockEntry[],
    releases: (key: string) => boolean,
  ): LockFile {
    const used = new Set(entries.map(({ launch }) => launch.kind === 'lockable' && launch.key));
    // An entry that cannot be read may be the one that uses a tree.
    const isKnown = entries.every(({ launch }) => launch.kind !== 'unknown');
    const exists = (claim: string) =>
      existsSync(join(this.#folder, claim.split(JOINED).at(-1) ?? claim));
    const claimsOn = (key: string, configs: string[]): string[] => {
      if (!isKnown || !releases(key)) return used.has(key) ? this.with(configs) : configs;
      const others = configs.filter((claim) => claim !== this.#own && exists(claim));
      return used.has(key) ? this.with(others) : others;
    };
    const claimed = <Item extends { configs: string[] }>(items: Record<string, Item> = {}) =>
      Object.entries(items)
        .map(([key, item]) => [key, { ...item, configs: claimsOn(key, item.configs) }] as const)
        .filter(([, { configs }]) => configs.length > 0);
    const trees = Object.fromEntries(claimed(lock.trees));
    const unlockable = claimed(lock.unlockable).filter(([key]) => !Object.hasOwn(trees, key));
    return {
      version: lock.version,
      trees,
      ...(unlockable.length > 0 && { unlockable: Object.fromEntries(unlockable) }),
    };
  }
}

/** The trees of one lock that another lacks. */
export function droppedTrees(before: LockFile, after: LockFile): string[] {
  return Object.keys(before.trees).filter((key) => !Object.hasOwn(after.trees, key));
}
