import { existsSync, readFileSync } from 'node:fs';
import { lazyImport } from '@toolyard/sdk';
import type { NpmPackage, NpmTree } from '../file/format.js';
import { folderOfDependency } from '../file/package-tree.js';
import { readNpmSpec } from '../specs.js';

const MAPS = '/proc/self/maps';
const loadSatisfies = lazyImport(() => import('semver/functions/satisfies.js'));

/**
 * The folders that an install on this system must have, the requested ones first. An optional
 * package is left out if it, or one that it needs, is for another system or Node.
 */
export async function foldersForThisSystem(
  { requested, packages }: NpmTree,
  versions: { node: string; npm?: string | undefined },
): Promise<string[]> {
  const { default: satisfies } = await loadSatisfies();
  const libc = thisLibc();
  const fits = ({ os, cpu, libc: libcs, engines = {} }: NpmPackage = { version: '' }) =>
    allows(os, process.platform) &&
    allows(cpu, process.arch) &&
    (!libcs || (libc !== undefined && allows(libcs, libc))) &&
    Object.entries(versions).every(
      ([engine, version]) =>
        !engines[engine] || satisfies(version ?? '', engines[engine], { includePrerelease: true }),
    );
  const foldersOf = (from: string, names: readonly string[]) =>
    names.flatMap((name) => folderOfDependency(packages, from, name) ?? []);

  /** A folder with all that it cannot do without. */
  function neededBy(start: string): string[] {
    const needed = new Set([start]);
    for (const at of needed) {
      const { dependencies, peerDependencies, peerDependenciesMeta, optionalDependencies } =
        packages[at] ?? {};
      const names = Object.keys({ ...dependencies, ...peerDependencies }).filter(
        (name) => !optionalDependencies?.[name] && !peerDependenciesMeta?.[name]?.optional,
      );
      for (const next of foldersOf(at, names)) needed.add(next);
    }
    return [...needed];
  }

  const roots = requested.flatMap((spec) => readNpmSpec(spec)?.name ?? []);
  const wanted = new Set(foldersOf('', roots).flatMap(neededBy));
  for (const at of wanted) {
    for (const optional of foldersOf(at, Object.keys(packages[at]?.optionalDependencies ?? {}))) {
      const added = neededBy(optional).filter((it) => !wanted.has(it));
      if (added.every((it) => fits(packages[it]))) for (const it of added) wanted.add(it);
    }
  }
  return [...wanted].filter((at) => !packages[at]?.inBundle);
}

/** By npm's rule for `os`, `cpu` and `libc`, in which `!name` excludes. */
function allows(list: readonly string[] = [], value: string): boolean {
  if (list.includes(`!${value}`)) return false;
  return list.includes(value) || list.every((it) => it.startsWith('!') || it === 'any');
}

/** Node's report would say, but looks up the name of every open socket on the way. */
function thisLibc(): string | undefined {
  if (process.platform !== 'linux' || !existsSync(MAPS)) return undefined;
  return /\/(ld|libc\.)-?musl/.test(readFileSync(MAPS, 'utf8')) ? 'musl' : 'glibc';
}
