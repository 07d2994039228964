import { type FSWatcher, watch } from 'node:fs';
import { dirname } from 'node:path';
import { statsOf } from './trace.js';

/**
 * Tells when one of these files is made, removed or replaced, as editors do when they save. From then
 * on no mount keeps the sandbox from changing it. Gives the function that ends the watch.
 */
export function watchSettings(
  files: readonly string[],
  onExposed: (file: string) => void,
): () => void {
  const identify = (file: string) => statsOf(file)?.ino;
  const watchers: FSWatcher[] = [];
  const close = () => {
    for (const watcher of watchers) watcher.close();
  };
  try {
    for (const folder of new Set(files.map((file) => dirname(file)))) {
      const own = files.filter((file) => dirname(file) === folder);
      const known = own.map(identify);
      const look = () => {
        const changed = own.find((file, index) => identify(file) !== known[index]);
        if (changed === undefined) return;
        close();
        onExposed(changed);
      };
      watchers.push(
        watch(folder, { persistent: false }, look).on('error', () => onExposed(folder)),
      );
    }
  } catch (error) {
    close();
    throw error;
  }
  return close;
}
