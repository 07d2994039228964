import {
  type Dirent,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '@toolyard/sdk/node';

const MAX_LINKS = 40;

/** A symbolic link, at a path that holds no other. */
export interface Link {
  path: string;
  target: string;
}

/** Where a path leads, and by which links. A sandbox needs both for the path to work inside. */
export interface Traced {
  real: string;
  links: Link[];
  stats: Stats;
}

/** Follows an absolute path as the kernel does. Gives `undefined` if it leads nowhere. */
export function trace(path: string): Traced | undefined {
  const links: Link[] = [];
  // Most paths are not there or hold no link, and a start traces about a hundred.
  const own = statsOf(path);
  if (!own) return undefined;
  if (!own.isSymbolicLink() && ifReachable(() => realpathSync.native(path)) === path)
    return { real: path, links, stats: own };
  const steps = path.split('/');
  let real = '/';
  let last: Stats | undefined;
  for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
    if (step === '') continue;
    const next =
      step === '..' || step === '.' ? join(real, step) : `${real === '/' ? '' : real}/${step}`;
    const stats = statsOf(next);
    if (!stats) return undefined;
    if (!stats.isSymbolicLink()) {
      [real, last] = [next, stats];
      continue;
    }
    const target = readlinkSync(next);
    if (links.push({ path: next, target }) > MAX_LINKS) return undefined;
    if (target.startsWith('/')) [real, last] = ['/', undefined];
    steps.unshift(...target.split('/'));
  }
  const stats = last ?? statsOf(real);
  return stats && { real, links, stats };
}

/** What is at a path, without following a link there. */
export function statsOf(path: string): Stats | undefined {
  const stats = ifReachable(() => lstatSync(path, { throwIfNoEntry: false }));
  // While the last file that Node looked at is one of these, its module loader follows no links.
  if (stats?.isSocket() || stats?.isFIFO()) lstatSync('/');
  return stats;
}

export function entriesOf(folder: string): Dirent[] {
  return ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

/** What the host cannot reach, a sandbox of the same user cannot reach either. */
export function ifReachable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG'))
      return undefined;
    throw error;
  }
}

/** Whether `path` is `folder` or lies in it. Both are absolute and normal. */
export function contains(folder: string, path: string): boolean {
  return folder === '/' || path === folder || path.startsWith(`${folder}/`);
}
