import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ifMissing } from '@toolyard/sdk/node';
import { problemAt } from '../manifest/manifest.js';
import { type Finding, findingOf } from './plugin-package.js';
import { manifestsIn, readFolder, unreadable } from './read-folder.js';

/** Finds the plugins in the folders of one folder. */
export class FolderScanner {
  #known = new Map<string, Finding>();

  constructor(private readonly root: string) {}

  async scan(): Promise<Finding[]> {
    try {
      const known = new Map<string, Finding>();
      for (const name of (await readdir(this.root)).sort()) {
        const folder = join(this.root, name);
        if (name.startsWith('.') || !(await this.#holdsPlugin(folder))) continue;
        const read = await readFolder(folder, this.#known.get(folder)?.packages[0]);
        known.set(folder, findingOf(folder, read));
      }
      const lostOne = [...this.#known.keys()].some((folder) => !known.has(folder));
      this.#known = known;
      // What replaces it may have come after the listing, and the two must be seen as one change.
      if (lostOne) return await this.scan();
      if (known.size === 0 && manifestsIn(this.root).length > 0) {
        const text = 'It is a plugin, not a folder of plugins. List it under plugins.paths.';
        return [findingOf(this.root, [problemAt(this.root, undefined, text)])];
      }
      return [...known.values()];
    } catch (error) {
      // A folder that cannot be listed says nothing of its plugins, so they stay.
      return [...this.#known.values(), findingOf(this.root, unreadable(this.root, error))];
    }
  }

  async #holdsPlugin(folder: string): Promise<boolean> {
    try {
      if (!(await stat(folder).catch(ifMissing))?.isDirectory()) return false;
      // A plugin's folder that has lost its manifest is half-written, not removed.
      return this.#known.has(folder) || manifestsIn(folder).length > 0;
    } catch {
      return true; // Reading it reports why it cannot be read.
    }
  }
}
