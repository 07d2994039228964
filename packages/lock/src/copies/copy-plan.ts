import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { normalisePypiName } from '@toolyard/guard-malware';
import type { Tree } from '../file/format.js';
import { type Install, namesIn, RECORD_FILE } from '../install/install-record.js';
import { sitePackagesOf } from '../install/pypi-command.js';
import { CACHES } from '../install/saved-files.js';
import { readNpmSpec, readRequirement } from '../specs.js';
import { FOLDER, linkMark } from './copy-entries.js';

/** Where a sandbox finds the install itself. It is the same for all, so a copy's links suit each. */
export const INSTALLED = '/dev/.toolyard/installed';

/** What a copy is to hold. */
export interface CopyPlan {
  /** By relative path, each folder before what is in it: its mark, or `undefined` for a file. */
  entries: Map<string, string | undefined>;
  /** Files that a server without a sandbox has saved in the install. They are left out. */
  strays: string[];
}

/** The names of the packages that a launch asks for, whatever their versions. */
export function ownPackages({ ecosystem, requested }: Tree): string[] {
  const nameOf = (spec: string) =>
    ecosystem === 'npm'
      ? (readNpmSpec(spec)?.name ?? '')
      : normalisePypiName(readRequirement(spec)?.name ?? '');
  return [...new Set(requested.map(nameOf))].sort();
}

/** The folder that a copy stands in for. For a venv it lies below the name of the Python. */
export function copiedFolder({ ecosystem }: Tree, { code }: Install): string {
  return ecosystem === 'npm' ? code : dirname(sitePackagesOf(code));
}

/** The launch's own packages and the folders above them are copied. All other folders are links. */
export function planCopy(tree: Tree, install: Install): CopyPlan {
  const root = copiedFolder(tree, install);
  const names = ownPackages(tree);
  const own =
    tree.ecosystem === 'npm'
      ? ['.bin', ...names].map((name) => `node_modules/${name}`)
      : modulesOf(names, sitePackagesOf(install.code)).map((path) => relative(root, path));
  const finishedMs = lstatSync(join(install.folder, RECORD_FILE)).mtimeMs;
  // Some file systems give 0 for every file's birth.
  const isLater = ({ birthtimeMs, mtimeMs }: Stats) =>
    Math.min(birthtimeMs || mtimeMs, mtimeMs) > finishedMs;
  // In a home that was restored without its files' times, all of an install may seem new.
  const hasTimes = !isLater(lstatSync(install.code));
  const plan: CopyPlan = { entries: new Map(), strays: [] };

  function add(folder: string, isInOwn: boolean): void {
    for (const name of readdirSync(join(root, folder))) {
      const path = join(folder, name);
      const source = join(root, path);
      const stats = lstatSync(source);
      const isOwn = (isInOwn && name !== 'node_modules') || own.includes(path);
      if (hasTimes && !stats.isDirectory() && isLater(stats)) {
        if (!folder.split('/').some((it) => CACHES.has(it))) plan.strays.push(source);
      } else if (stats.isSymbolicLink()) {
        plan.entries.set(path, linkMark(readlinkSync(source)));
      } else if (stats.isFile()) {
        plan.entries.set(path, undefined);
      } else if (isOwn || own.some((it) => it.startsWith(`${path}/`))) {
        plan.entries.set(path, FOLDER);
        add(path, isOwn);
      } else {
        plan.entries.set(path, linkMark(join(INSTALLED, relative(install.code, source))));
      }
    }
  }
  add('', false);
  return plan;
}

/** What the wheels of these projects have put at the top of `site-packages`. */
function modulesOf(projects: readonly string[], folder: string): string[] {
  const tops = namesIn(folder).flatMap((name) => {
    const project = /^(.+)-[^-]+\.dist-info$/.exec(name)?.[1];
    if (!project || !projects.includes(normalisePypiName(project))) return [];
    return readFileSync(join(folder, name, 'RECORD'), 'utf8').match(/^\w[^/,]*/gm) ?? [];
  });
  return [...new Set(tops)].map((name) => join(folder, name));
}
