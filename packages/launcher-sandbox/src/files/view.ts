import { dirname } from 'node:path';
import { folderAndParents } from '@toolyard/sdk/node';
import { type Link, statsOf, type Traced } from './trace.js';

/**
 * `read` and `write` show what the host has at a path. `private` is a new folder that only this
 * sandbox has, and `hidden` is a folder that stays empty, or a file that cannot be opened.
 */
export type Access = 'read' | 'write' | 'private' | 'hidden';

/** The file system of one sandbox. Everything keeps the path that it has on the host. */
export class View {
  readonly #places = new Map<string, Access>();
  readonly #links = new Map<string, string>();
  readonly #copies = new Set<string>();

  /** Decides a real path and all in it, but for the deeper paths that are set before or after. */
  set(path: string, access: Access): void {
    this.#places.set(path, access);
    this.#copies.delete(path);
  }

  /** Makes a path readable with the links that lead to it, unless it has been given more. */
  show({ real, links }: Traced): void {
    this.link(links);
    if (this.#places.get(real) !== 'write') this.set(real, 'read');
  }

  /** Shows a small file that does not change. A copy takes bubblewrap far less time than a mount. */
  showCopy(found: Traced): void {
    this.show(found);
    this.#copies.add(found.real);
  }

  link(links: readonly Link[]): void {
    for (const { path, target } of links) this.#links.set(path, target);
  }

  /** What holds for a real path. `undefined` means that nothing is there. */
  accessAt(path: string): Access | undefined {
    return this.#places.get(path) ?? (path === '/' ? undefined : this.accessAt(dirname(path)));
  }

  /** Whether the sandbox sees what the host has at a real path. */
  shows(path: string): boolean {
    const access = this.accessAt(path);
    return access === 'read' || access === 'write';
  }

  /**
   * The options that make bubblewrap build it. `extra` are the last mounts that need a new path.
   * `descriptorOf` has a file passed to bubblewrap, and gives its number there.
   */
  options(extra: readonly string[], descriptorOf: (file: string) => number): string[] {
    const steps: [path: string, options: string[]][] = [];
    const sealed = this.shows('/') ? [] : ['/'];
    for (const [path, access] of this.#places) {
      const around = path === '/' ? undefined : this.accessAt(dirname(path));
      if (access === around && this.shows(path)) continue;
      if (around === 'write') {
        // A mount point cannot be renamed, but a folder above it can, to put another in its place.
        for (const folder of folderAndParents(dirname(path))) {
          if (folder === '/' || this.accessAt(dirname(folder)) !== 'write') break;
          if (steps.some(([other]) => other === folder)) continue;
          steps.push([folder, ['--bind', folder, folder]]);
        }
      }
      if (around === undefined && this.#copies.has(path)) {
        steps.push([path, ['--file', String(descriptorOf(path)), path]]);
      } else if (access === 'read' || access === 'write') {
        steps.push([path, [access === 'read' ? '--ro-bind' : '--bind', path, path]]);
      } else if (access === 'hidden' && statsOf(path)?.isDirectory() === false) {
        steps.push([path, ['--ro-bind', '/dev/null', path]]);
      } else {
        steps.push([path, ['--tmpfs', path]]);
        if (access === 'hidden') sealed.push(path);
      }
    }
    for (const [path, target] of this.#links) {
      if (!this.shows(path) && !this.#places.has(path))
        steps.push([path, ['--symlink', target, path]]);
    }
    // A folder's path is shorter than that of anything in it.
    steps.sort(([a], [b]) => a.length - b.length);
    const outermost = steps[0]?.[0] === '/' ? (steps.shift()?.[1] ?? []) : [];
    return [
      ...outermost,
      ...['--proc', '/proc', '--dev', '/dev'],
      ...steps.flatMap(([, options]) => options),
      ...extra,
      ...sealed.flatMap((path) => ['--remount-ro', path]),
    ];
  }
}
