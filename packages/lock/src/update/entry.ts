import type { Tree } from '../file/format.js';
import { nameOfFolder } from '../file/package-tree.js';
import type { LaunchReading } from '../launch/reading.js';

/** One launch of a config: an extension's or a plugin's. */
export interface LockEntry {
  name: string;
  /** It is `unknown` if the config does not say what would run, as when a variable is not set. */
  launch: LaunchReading | { kind: 'unknown'; reason: string };
  /** Its own variables. Default none. */
  env?: Readonly<Record<string, string>>;
  /** Where it would run. Default: the process's folder. */
  workingDirectory?: string;
  /** Why it cannot be resolved on this machine, as when its registry is not known. A tree that it has still counts. */
  obstacle?: string;
  /** It keeps a tree that it has, and gets none unless it is asked for by name. */
  disabled?: boolean;
}

/** A package whose versions differ between two trees. With equal versions, its hashes differ. */
export interface PackageChange {
  name: string;
  /** Empty if it is new. */
  from: string[];
  /** Empty if it is gone. */
  to: string[];
}

/** What became of one entry. */
export interface LockEntryReport {
  name: string;
  /** `missing` comes only from a check. An entry that is `blocked` or `failed` keeps a tree that it had. */
  status: 'added' | 'updated' | 'kept' | 'missing' | 'unlockable' | 'blocked' | 'failed';
  /** Why it is `unlockable`, `blocked` or `failed`. */
  reason?: string;
  /** The name of its tree in the lock file, if it has one there. */
  tree?: string;
  /** The packages that it names, in their locked versions. */
  roots?: string[];
  /** How many packages its tree has, for all systems together. */
  packages?: number;
  /** The packages whose install scripts could be allowed. */
  installScripts?: string[];
  changes?: PackageChange[];
  warnings?: string[];
}

/** What a lock or a check found. */
export interface LockReport {
  /** Those that fetch packages, in order. */
  entries: LockEntryReport[];
  /** The trees that no entry uses any more. */
  unused: string[];
}

/** Each release of a tree, with the text of its hashes. */
export function releasesOf(tree: Tree): { name: string; version: string; hashes: string }[] {
  if (tree.ecosystem === 'PyPI')
    return tree.packages.map(({ name, version, hashes }) => ({
      name,
      version,
      hashes: `${hashes}`,
    }));
  return Object.entries(tree.packages).map(([folder, entry]) => ({
    name: nameOfFolder(folder, entry),
    version: entry.version,
    hashes: entry.integrity ?? '',
  }));
}
