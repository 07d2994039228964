import * as z from 'zod';
import { isRegistryRange, MARKER, NPM_NAME } from '../specs.js';

/** The version of the format that this release writes. */
export const LOCK_VERSION = 1;

/** What a launch asks for. Launches that ask for the same share a tree. */
export interface TreeRequest {
  /** The registry's kind, as OSV names it. */
  ecosystem: 'npm' | 'PyPI';
  /** The packages with their ranges, tags and extras, sorted. */
  requested: string[];
  /** The flags that choose among versions, such as `--python=3.12`, sorted. Absent if there are none. */
  options?: string[];
}

/** One folder of `node_modules`. The members mean what they do in `package-lock.json`. */
export interface NpmPackage {
  /** Its own name, if that is not the folder's. */
  name?: string;
  version: string;
  /** Absent only with `inBundle`, where the hash of the package that holds it covers it. */
  integrity?: string;
  inBundle?: boolean;
  hasInstallScript?: boolean;
  optional?: boolean;
  peer?: boolean;
  os?: string[];
  cpu?: string[];
  libc?: string[];
  engines?: Record<string, string>;
  bin?: Record<string, string>;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
  bundleDependencies?: string[];
}

/** One release of a Python project. A tree may hold several of one project, under different markers. */
export interface PypiPackage {
  name: string;
  version: string;
  /** The systems and Pythons on which it is installed. Absent means all. */
  marker?: string;
  /** The projects that depend on it. Absent if only the launch asks for it. */
  via?: string[];
  /** The hashes of its files for every system, such as `sha256:…`. */
  hashes: string[];
}

/** Everything that an npm launch installs, on any system. */
export interface NpmTree extends TreeRequest {
  ecosystem: 'npm';
  /** By folder, such as `node_modules/a/node_modules/b`. */
  packages: Record<string, NpmPackage>;
}

/** Everything that a PyPI launch installs, on any system. */
export interface PypiTree extends TreeRequest {
  ecosystem: 'PyPI';
  /** The oldest Python for which the tree holds, such as `3.10`. */
  minPython: string;
  packages: PypiPackage[];
}

/** A resolved dependency tree. */
export type Tree = NpmTree | PypiTree;

/** A tree in a lock file. */
export type LockedTree = Tree & {
  /** The names of the config files beside the lock that use it. */
  configs: string[];
};

/** Why a request has no tree. */
export interface UnlockableRequest {
  /** The names of the config files beside the lock that make it. */
  configs: string[];
  /** In sentences for people. */
  reason: string;
  /** True if its tree had malware. It is then not started, as its runner would install that tree. */
  blocked?: boolean;
}

/** The content of `toolyard.lock`. */
export interface LockFile {
  version: typeof LOCK_VERSION;
  /** By `treeKey`. */
  trees: Record<string, LockedTree>;
  /** The requests whose trees turned out not to be lockable, by `treeKey`. Absent if there are none. */
  unlockable?: Record<string, UnlockableRequest>;
}

/** What stands for a lock file that is not there. */
export const EMPTY_LOCK: Readonly<LockFile> = { version: LOCK_VERSION, trees: {} };

/** The name of a request's tree in the lock file, such as `npm:left-pad@^1`. */
export function treeKey({ ecosystem, requested, options = [] }: TreeRequest): string {
  return `${ecosystem.toLowerCase()}:${[...requested, ...options].join(' ')}`;
}

// What the file says is handed to npm and uv, so nothing in it may name a URL, a path or an option.
const FOLDER = new RegExp(`^node_modules/${NPM_NAME.source}(?:/node_modules/${NPM_NAME.source})*$`);
const npmName = z.string().regex(new RegExp(`^${NPM_NAME.source}$`));
const ranges = z.record(npmName, z.string().refine(isRegistryRange, 'is not a range')).optional();
const words = z.array(z.string()).optional();
const flag = z.boolean().optional();
const pypiName = z.string().regex(/^[a-z0-9][a-z0-9-]*$/);
const insidePackage = (path: string) => !/^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)/.test(path);

/** Checks one folder of an npm tree. */
export const npmPackageSchema = z
  .strictObject({
    name: npmName.optional(),
    version: z.string().regex(/^\d+\.\d+\.\d+[\w.+-]*$/),
    // npm checks nothing if it does not know the algorithm.
    integrity: z
      .string()
      .regex(/^sha(1|256|384|512)-[\w+/=]+( sha(1|256|384|512)-[\w+/=]+)*$/)
      .optional(),
    inBundle: flag,
    hasInstallScript: flag,
    optional: flag,
    peer: flag,
    os: words,
    cpu: words,
    libc: words,
    engines: z.record(z.string(), z.string()).optional(),
    bin: z.record(z.string().regex(/^[^/\\]+$/), z.string().refine(insidePackage)).optional(),
    dependencies: ranges,
    optionalDependencies: ranges,
    peerDependencies: ranges,
    peerDependenciesMeta: z.record(z.string(), z.strictObject({ optional: flag })).optional(),
    bundleDependencies: words,
  })
  .refine((it) => it.integrity !== undefined || it.inBundle, 'has no hash');

/** Checks one release of a PyPI tree. */
export const pypiPackageSchema = z.strictObject({
  name: pypiName,
  version: z.string().regex(/^\d[\w.!+]*$/),
  marker: z.string().regex(MARKER).optional(),
  via: z.array(pypiName).optional(),
  hashes: z.array(z.string().regex(/^sha(256|384|512):[0-9a-f]{64,128}$/)).min(1),
});

const common = { requested: z.array(z.string()), options: words, configs: z.array(z.string()) };

/** Checks a lock file of this version. */
export const lockSchema: z.ZodType<LockFile> = z.strictObject({
  version: z.literal(LOCK_VERSION),
  trees: z.record(
    z.string(),
    z.discriminatedUnion('ecosystem', [
      z.strictObject({
        ecosystem: z.literal('npm'),
        ...common,
        packages: z.record(z.string().regex(FOLDER), npmPackageSchema),
      }),
      z.strictObject({
        ecosystem: z.literal('PyPI'),
        ...common,
        minPython: z.string().regex(/^\d+\.\d+(\.\d+)?$/),
        packages: z.array(pypiPackageSchema),
      }),
    ]),
  ),
  unlockable: z
    .record(
      z.string(),
      z.strictObject({ configs: common.configs, reason: z.string(), blocked: flag }),
    )
    .optional(),
});
