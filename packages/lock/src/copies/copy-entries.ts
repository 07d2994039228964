import { closeSync, constants, lstatSync, openSync, readlinkSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { hasCode } from '@toolyard/sdk/node';

/** The mark of any folder. */
export const FOLDER = 'folder';

/** What is at a path, in a form that changes whenever it does. No process can set a `ctime` back. */
export function markOf(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isDirectory()) return FOLDER;
  if (stats.isSymbolicLink()) return linkMark(readlinkSync(path));
  return `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

/** Whether that is still so. Most entries are links, for which one system call tells. */
export function hasMark(path: string, mark: string): boolean {
  try {
    return (mark.startsWith(linkMark('')) ? linkMark(readlinkSync(path)) : markOf(path)) === mark;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EINVAL')) return false;
    throw error;
  }
}

export function linkMark(target: string): string {
  return `link ${target}`;
}

/**
 * Reaches the entries of a copy through open folders, and follows no link. Another process of the
 * server may be running, and could swap a folder for a link to the user's files at any moment.
 */
export class CopyEntries {
  /** Only the folders on the way to the last entry, so that a large copy needs few descriptors. */
  readonly #open: { path: string; descriptor: number }[] = [];

  constructor(private readonly root: string) {}

  /** A path for an entry, good until the next call. Gives nothing if its folder is not a folder. */
  reach(path: string): string | undefined {
    const folder = this.#folder(dirname(path));
    return folder && `${folder}/${basename(path)}`;
  }

  close(): void {
    for (const { descriptor } of this.#open.splice(0)) closeSync(descriptor);
  }

  #folder(path: string): string | undefined {
    if (path === '.') return this.root;
    const at = this.#open.findIndex((it) => it.path === path);
    for (const { descriptor } of at < 0 ? [] : this.#open.splice(at + 1)) closeSync(descriptor);
    if (at < 0) {
      if (!path.includes('/')) this.close();
      const place = this.reach(path);
      if (place === undefined) return undefined;
      try {
        const flags = constants.O_RDONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW;
        this.#open.push({ path, descriptor: openSync(place, flags) });
      } catch (error) {
        if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) return undefined;
        throw error;
      }
    }
    return `/proc/self/fd/${this.#open.at(-1)?.descriptor}`;
  }
}
