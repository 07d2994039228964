import { isJsonObject, ToolyardError } from '@toolyard/core';
import { readNpmSpec } from '../specs.js';
import { LOCK_VERSION, type LockFile, lockSchema, type Tree, treeKey } from './format.js';
import { folderOfDependency } from './package-tree.js';

/** These lead their objects, for the reader. All other members are sorted. */
const FIRST = ['name', 'version', 'ecosystem', 'requested', 'options', 'minPython', 'configs'];
const BY_NAME = /^(bin|engines|dependencies|\w+Dependencies(Meta)?)$/;
const REPAIR = 'Restore it from version control, or delete it and run `toolyard lock`.';

/** The text of a lock file. The same content always gives the same text. */
export function formatLock(lock: LockFile): string {
  const sorted = (key: string, value: unknown): unknown => {
    if (!isJsonObject(value)) return value;
    const leading = BY_NAME.test(key) ? [] : FIRST.filter((name) => name in value);
    const names = new Set([...leading, ...Object.keys(value).sort()]);
    return Object.fromEntries([...names].map((name) => [name, value[name]]));
  };
  return `${JSON.stringify(lock, sorted, 2)}\n`;
}

/** Reads the text of the lock file at `path`, or throws `CONFIG_INVALID`. */
export function parseLock(text: string, path: string): LockFile {
  const invalid = (problem: string, fix = REPAIR) =>
    new ToolyardError('CONFIG_INVALID', `${path} ${problem}. ${fix}`);
  const conflict = text.split('\n').findIndex((line) => /^(<{7}|={7}|>{7})(\s|$)/.test(line));
  if (conflict >= 0) {
    throw invalid(
      `has a merge conflict at line ${conflict + 1}`,
      'Take either side whole, as with `git checkout --ours`, and run `toolyard lock`.',
    );
  }
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw invalid(text.trim() === '' ? 'is empty' : 'is not valid JSON');
  }
  const version = isJsonObject(data) ? data.version : undefined;
  if (typeof version === 'number' && version > LOCK_VERSION) {
    throw invalid(
      `has version ${version} of the format, and this Toolyard reads up to ${LOCK_VERSION}`,
      'Upgrade Toolyard.',
    );
  }
  const parsed = lockSchema.safeParse(data, { jitless: true });
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const place = issue?.path.length ? ` at ${JSON.stringify(issue.path.join(' > '))}` : '';
    throw invalid(`is not a valid lock file${place}: ${issue?.message}`);
  }
  for (const [key, tree] of Object.entries(parsed.data.trees)) {
    if (key !== treeKey(tree) || !hasItsRoots(tree)) {
      throw invalid(`has the tree of other packages under ${JSON.stringify(key)}`);
    }
    const lacking = lackingPackage(tree);
    if (lacking) throw invalid(`lacks ${lacking}, which ${JSON.stringify(key)} needs`);
  }
  return parsed.data;
}

/** A package that a merge has lost. npm's own locks may lack what is optional or bundled. */
function lackingPackage({ ecosystem, packages }: Tree): string | undefined {
  if (ecosystem === 'PyPI') return undefined;
  for (const [folder, entry] of Object.entries(packages)) {
    if (entry.optional || entry.inBundle || entry.bundleDependencies) continue;
    for (const name of Object.keys(entry.dependencies ?? {})) {
      if (!entry.optionalDependencies?.[name] && !folderOfDependency(packages, folder, name))
        return name;
    }
  }
  return undefined;
}

/** A PyPI root may be absent, as one whose marker never holds is. */
function hasItsRoots({ ecosystem, requested, packages }: Tree): boolean {
  if (ecosystem === 'PyPI') return true;
  return requested.every((spec) => {
    const { name: folder, range = '' } = readNpmSpec(spec) ?? {};
    const wanted = range.startsWith('npm:') ? readNpmSpec(range.slice(4))?.name : folder;
    const root = packages[`node_modules/${folder}`];
    return root !== undefined && (root.name ?? folder) === wanted;
  });
}
