import { readlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { folderAndParents } from '@toolyard/sdk/node';
import { contains, entriesOf, statsOf, trace } from '../files/trace.js';
import type { View } from '../files/view.js';
import { localImports } from './local-imports.js';
import { dependenciesFrom, readManifest } from './manifest.js';

const MANIFESTS = ['package.json', 'pyproject.toml', 'setup.py', 'deno.json'];
const MAX_LINKED_PACKAGES = 1000;

/** The folders that a script or a runtime never brings into view as a whole. */
export interface Places {
  workingDirectory: string;
  /** The user's home, Toolyard's, and the temporary folders. */
  personal: readonly string[];
}

/** Shows scripts together with the code that they import, and as little else as it can. */
export class OwnCode {
  readonly #visited = new Set<string>();
  #linked = 0;

  constructor(
    private readonly view: View,
    private readonly places: Places,
  ) {}

  /** Whether a real path holds more than one program's code. */
  isBroad(path: string): boolean {
    return contains(path, this.places.workingDirectory) || this.#isPersonal(path);
  }

  /** Shows what is at a path unless that is too much, and gives its real path. */
  show(path: string): string | undefined {
    const found = trace(path);
    if (!found || this.isBroad(found.real)) return undefined;
    if (!found.stats.isFile() && !found.stats.isDirectory()) return undefined;
    this.view.show(found);
    return found.real;
  }

  /** `path` is a file, or the folder of a package. */
  script(path: string): void {
    const found = trace(path);
    if (!found) return;
    this.view.link(found.links);
    const { real } = found;
    const isFolder = found.stats.isDirectory();
    if (isFolder && this.isBroad(real)) {
      const { main } = readManifest(real) ?? {};
      const file =
        trace(join(real, typeof main === 'string' ? main : 'index.js')) ??
        trace(join(real, '__main__.py'));
      if (file?.stats.isFile() && contains(real, file.real)) this.script(file.real);
      return;
    }
    this.show(real);
    const folder = isFolder ? real : dirname(real);
    if (/\/node_modules(?:\/|$)/.test(folder)) {
      this.modulesAbove(folder);
      return;
    }
    const root = folderAndParents(folder).find((one) =>
      MANIFESTS.some((name) => statsOf(join(one, name))),
    );
    if (root && !this.isBroad(root)) {
      this.#showUnlessWritable(root);
    } else {
      if (root) this.#partOf(root, folder);
      if (!isFolder) this.#imports(real);
    }
    if (!/\.(?:pyz?|rb|pl|php|phar|jar|dll|sh)$/.test(real)) this.modulesAbove(folder);
  }

  /**
   * Shows each `node_modules` in which Node looks from this folder. Of the packages that they link to
   * elsewhere, as in a workspace, it shows only those that this folder's package depends on.
   */
  modulesAbove(folder: string): void {
    if (this.#visited.has(folder)) return;
    this.#visited.add(folder);
    const folders = folderAndParents(folder);
    const nearest = folders.findIndex((one) => statsOf(join(one, 'package.json')));
    const names = dependenciesFrom(folders);
    for (const [index, above] of folders.entries()) {
      const path = join(above, 'node_modules');
      const real = statsOf(path) && trace(path)?.real;
      if (!real || basename(real) !== 'node_modules' || !this.show(path)) continue;
      const isOwn = nearest < 0 || index <= nearest;
      const links = isOwn ? linksIn(real) : names.map((name) => join(real, name));
      for (const link of links) if (statsOf(link)?.isSymbolicLink()) this.#linkedPackage(link);
    }
  }

  #linkedPackage(link: string): void {
    // Most lead into a folder that is shown already, which one system call can tell.
    if (this.view.shows(resolve(dirname(link), readlinkSync(link)))) return;
    const found = trace(link);
    if (!found || this.isBroad(found.real) || this.view.shows(found.real)) return;
    if (!statsOf(join(found.real, 'package.json')) || ++this.#linked > MAX_LINKED_PACKAGES) return;
    this.view.show(found);
    this.modulesAbove(found.real);
  }

  /** Of a package that cannot be shown whole: its manifest, and in a project the script's own folder. */
  #partOf(root: string, folder: string): void {
    for (const name of [...MANIFESTS, 'tsconfig.json']) {
      if (statsOf(join(root, name))?.isFile()) this.#showUnlessWritable(join(root, name));
    }
    if (this.#isPersonal(root)) return;
    const part = folderAndParents(folder).findLast((one) => !this.isBroad(one));
    if (part) this.#showUnlessWritable(part);
  }

  /** A script outside any package gets the code beside it that it imports, or its Python package. */
  #imports(script: string): void {
    const folder = dirname(script);
    if (this.view.shows(folder)) return;
    const isInPackage = script.endsWith('.py') && statsOf(join(folder, '__init__.py'));
    if (isInPackage && this.show(folder)) return;
    for (const path of localImports(script)) this.#showUnlessWritable(path);
  }

  /** What merely lies near the code stays as writable as the entry made it. */
  #showUnlessWritable(path: string): void {
    if (this.view.accessAt(path) !== 'write') this.show(path);
  }

  #isPersonal(path: string): boolean {
    return this.places.personal.some((place) => contains(path, place));
  }
}

function linksIn(modules: string): string[] {
  return entriesOf(modules).flatMap((entry) => {
    const path = join(modules, entry.name);
    if (entry.isSymbolicLink()) return path;
    return entry.name.startsWith('@') ? linksIn(path) : [];
  });
}
