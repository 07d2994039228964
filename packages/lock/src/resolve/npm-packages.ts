import { isJsonObject, type JsonObject } from '@toolyard/core';
import { type NpmPackage, npmPackageSchema } from '../file/format.js';
import { folderOfDependency, nameOfFolder } from '../file/package-tree.js';
import { NotLockable } from '../launch/reading.js';
import { isRegistryRange } from '../specs.js';

const EDGES = ['dependencies', 'optionalDependencies', 'peerDependencies'] as const;
// `resolved` is left out as it names the registry, and `hasShrinkwrap` as it would let a package's
// own lock file overrule this one at the install.
const COPIED = 'name version integrity inBundle hasInstallScript optional peer bin'.split(' ');
const LISTS = ['os', 'cpu', 'libc', 'bundleDependencies'];

/**
 * Takes what the lock file keeps from npm's own `package-lock.json`. `absent` names the optional
 * packages that npm could not find, and left out without a word.
 */
export function npmPackagesOf(packageLock: unknown): {
  packages: Record<string, NpmPackage>;
  absent: string[];
} {
  const entries = Object.entries(objectAt(packageLock, 'packages')).flatMap(([folder, entry]) =>
    folder !== '' && isJsonObject(entry) && isInTree(entry) ? [[folder, entry] as const] : [],
  );
  const raw = Object.fromEntries(entries);
  const absent = new Set<string>();

  function edgesOf(folder: string, entry: JsonObject, kind: (typeof EDGES)[number]) {
    return Object.entries(objectAt(entry, kind)).flatMap(([name, range]) => {
      const target = raw[folderOfDependency(raw, folder, name) ?? ''];
      const isRange = typeof range === 'string' && isRegistryRange(range);
      if (!isRange && target?.inBundle) return [[name, target.version]];
      // An optional peer that is not installed has no effect.
      if (!isRange && !target && kind === 'peerDependencies') return [];
      if (!isRange) {
        throw new NotLockable(
          `${labelOf(folder, entry)} takes ${name} from a git repository, a URL or a path.`,
        );
      }
      if (target || kind !== 'optionalDependencies') return [[name, range]];
      absent.add(name);
      return [];
    });
  }

  // All edges go first: they say why a package that is not from the registry is there.
  const linked = entries.map(([folder, entry]) => {
    const edges = EDGES.map((kind) => [kind, Object.fromEntries(edgesOf(folder, entry, kind))]);
    return { folder, entry, edges };
  });
  const packages = linked.map(({ folder, entry, edges }) => {
    if (!entry.integrity && !entry.inBundle)
      throw new NotLockable(`The registry gives no hash for ${labelOf(folder, entry)}.`);
    const members = [...edges, ...membersOf(entry)].filter(([, value]) => hasContent(value));
    const parsed = npmPackageSchema.safeParse(Object.fromEntries(members));
    if (parsed.success) return [folder, parsed.data];
    const member = String(parsed.error.issues[0]?.path[0]);
    throw new NotLockable(`${labelOf(folder, entry)} has a "${member}" that cannot be locked.`);
  });
  return { packages: Object.fromEntries(packages), absent: [...absent].sort() };
}

/** For an optional package that it could not find, some versions of npm 11 leave an entry with no version. */
function isInTree({ extraneous, optional, version, resolved }: JsonObject): boolean {
  return !extraneous && !(optional && version === undefined && resolved === undefined);
}

function membersOf(entry: JsonObject): [string, unknown][] {
  const optionalPeers = Object.entries(objectAt(entry, 'peerDependenciesMeta')).flatMap(
    ([name, meta]) => (isJsonObject(meta) && meta.optional ? [[name, { optional: true }]] : []),
  );
  const isText = (value: unknown) => typeof value === 'string';
  const engines = Object.entries(objectAt(entry, 'engines')).filter(([, range]) => isText(range));
  return [
    ...COPIED.map((name): [string, unknown] => [name, entry[name]]),
    ...LISTS.map((name): [string, unknown] => [name, [entry[name]].flat().filter(isText)]),
    ['engines', Object.fromEntries(engines)],
    ['peerDependenciesMeta', Object.fromEntries(optionalPeers)],
  ];
}

function labelOf(folder: string, { name, version }: JsonObject): string {
  const own = nameOfFolder(folder, typeof name === 'string' ? { name } : {});
  return typeof version === 'string' ? `${own}@${version}` : own;
}

function hasContent(value: unknown): boolean {
  return value && typeof value === 'object' ? Object.keys(value).length > 0 : Boolean(value);
}

function objectAt(holder: unknown, name: string): JsonObject {
  const value = isJsonObject(holder) ? holder[name] : undefined;
  return isJsonObject(value) ? value : {};
}
