import { type FSWatcher, watch } from 'node:fs';
import { basename, dirname } from 'node:path';
import { messageOf, ToolyardError } from '@toolyard/core';
import { markExposed } from '@toolyard/sdk/node';
import { LOCK } from './host-files.js';
import { statsOf } from './trace.js';

/**
 * Tells when one of these files is made, removed or replaced, as editors do when they save. From then
 * on no mount keeps the sandbox from changing it. A lock that is not there yet is marked as well, so
 * that one which the sandbox makes is not used. Call the result when the sandbox is gone.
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
  const unmarks: (() => void)[] = [];
  const end = () => {
    close();
    for (const unmark of unmarks) unmark();
  };
  try {
    for (const file of files)
      if (basename(file) === LOCK && !statsOf(file)) unmarks.push(markLock(file));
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
    end();
    throw error;
  }
  return end;
}

function markLock(file: string): () => void {
  try {
    return markExposed(file);
  } catch (cause) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `Its sandbox could make ${file}, and Toolyard's home cannot keep a note of that (${messageOf(cause)}). ` +
        'Set TOOLYARD_HOME to a folder that can be written, or give "write" another folder.',
      { cause },
    );
  }
}
