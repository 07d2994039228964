import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ExtensionConfig } from '@toolyard/core';
import { filesServerPath } from './paths.js';

/** The sample files, of which the sandbox shows only the first. */
export const INSIDE = { path: 'shared/menu.txt', text: 'Soup of the day: tomato.\n' };
export const OUTSIDE = { path: 'private/diary.txt', text: 'No sandboxed server reads this.\n' };

/**
 * Writes the sample files into a folder, and gives the entry of a server that works in it. They
 * cannot ship with the playground, because a sandbox shows a server its own package.
 */
export async function sandboxedSample(folder: string) {
  for (const { path, text } of [INSIDE, OUTSIDE]) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  const command = { cmd: process.execPath, args: [filesServerPath()], cwd: folder };
  return { type: 'stdio', ...command, sandbox: { read: [dirname(join(folder, INSIDE.path))] } };
}

/** The entry without the paths of the sample files, which go when the playground stops. */
export function withoutSampleFiles(entry: ExtensionConfig, folder: string): ExtensionConfig {
  const { cwd, ...fields } = entry;
  if (cwd !== folder) return entry;
  const { sandbox } = entry;
  if (typeof sandbox !== 'object') return fields;
  const lasting = (paths: readonly string[] = []) => paths.filter((it) => !it.startsWith(folder));
  return {
    ...fields,
    sandbox: { ...sandbox, read: lasting(sandbox.read), write: lasting(sandbox.write) },
  };
}
