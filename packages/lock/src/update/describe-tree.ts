import { type Tree, treeKey } from '../file/format.js';
import { nameOfFolder, rootsOf } from '../file/package-tree.js';
import { type LockEntryReport, type PackageChange, releasesOf } from './entry.js';

/** What a report says of a tree. */
export function describeTree(
  tree: Tree,
): Pick<LockEntryReport, 'tree' | 'roots' | 'packages' | 'installScripts'> {
  const scripted = Object.entries(tree.ecosystem === 'npm' ? tree.packages : {})
    .filter(([, { hasInstallScript, inBundle }]) => hasInstallScript && !inBundle)
    .map(([folder, entry]) => nameOfFolder(folder, entry));
  return {
    tree: treeKey(tree),
    roots: rootsOf(tree),
    packages: new Set(releasesOf(tree).map(({ name, version }) => `${name} ${version}`)).size,
    ...(scripted.length > 0 && { installScripts: [...new Set(scripted)].sort() }),
  };
}

/** The packages that differ, by name. */
export function changesBetween(before: Tree, after: Tree): PackageChange[] {
  const sides = [releasesOf(before), releasesOf(after)];
  const names = [...new Set(sides.flat().map(({ name }) => name))].sort();
  return names.flatMap((name) => {
    const distinct = (member: 'version' | 'hashes') =>
      sides.map((side) => {
        const values = side.filter((it) => it.name === name).map((it) => it[member]);
        return [...new Set(values)].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
      });
    const [from = [], to = []] = distinct('version');
    const [old, now] = distinct('hashes');
    return `${from} ${old}` === `${to} ${now}` ? [] : [{ name, from, to }];
  });
}
