import { normalisePypiName, type PackageTree } from '@toolyard/guard-malware';
import { readNpmSpec, readRequirement } from '../specs.js';
import type { NpmPackage, NpmTree, PypiTree, Tree } from './format.js';

const MODULES = 'node_modules/';

/** A tree as the malware check takes it: each package with those that it brings in. */
export function packageTreeOf(tree: Tree): PackageTree {
  return tree.ecosystem === 'npm' ? ofNpm(tree) : ofPypi(tree);
}

/** The packages that a tree's command names, as `name@1.2.3` or `name==1.2.3`. */
export function rootsOf(tree: Tree): string[] {
  const { roots, packages } = packageTreeOf(tree);
  const sign = tree.ecosystem === 'npm' ? '@' : '==';
  return roots.map((key) => `${packages[key]?.name}${sign}${packages[key]?.version}`);
}

/** The folder in which the package in `from` finds `name`, by Node's rule. */
export function folderOfDependency(
  packages: Readonly<Record<string, unknown>>,
  from: string,
  name: string,
): string | undefined {
  for (let at = from; ; at = at.slice(0, Math.max(at.lastIndexOf(`/${MODULES}`), 0))) {
    const folder = `${at}${at && '/'}${MODULES}${name}`;
    if (Object.hasOwn(packages, folder)) return folder;
    if (at === '') return undefined;
  }
}

/** The name under which the registry knows the package in a folder. */
export function nameOfFolder(folder: string, { name }: Pick<NpmPackage, 'name'>): string {
  return name ?? folder.slice(folder.lastIndexOf(MODULES) + MODULES.length);
}

function ofNpm({ requested, packages }: NpmTree): PackageTree {
  const entries = Object.entries(packages).map(([folder, entry]) => {
    const { version, dependencies, optionalDependencies, peerDependencies } = entry;
    const names = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
    const found = names.flatMap((name) => folderOfDependency(packages, folder, name) ?? []);
    return [folder, { name: nameOfFolder(folder, entry), version, dependencies: found }];
  });
  return {
    ecosystem: 'npm',
    packages: Object.fromEntries(entries),
    roots: requested.map((spec) => `${MODULES}${readNpmSpec(spec)?.name}`),
  };
}

function ofPypi({ requested, packages }: PypiTree): PackageTree {
  const keysWhere = (holds: (entry: PypiTree['packages'][number]) => boolean) =>
    packages.filter(holds).map(({ name, version }) => `${name}==${version}`);
  const named = requested.map((spec) => normalisePypiName(readRequirement(spec)?.name ?? ''));
  const entries = packages.map(({ name, version }) => [
    `${name}==${version}`,
    { name, version, dependencies: keysWhere(({ via = [] }) => via.includes(name)) },
  ]);
  return {
    ecosystem: 'PyPI',
    packages: Object.fromEntries(entries),
    roots: keysWhere(({ name }) => named.includes(name)),
  };
}
