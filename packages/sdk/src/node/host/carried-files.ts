import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { type LaunchSpec, ToolyardError } from '@toolyard/core';

/** Writes a spec's `files` to a new private folder, and gives the spec with `${files}` filled in. */
export async function carryFiles(spec: LaunchSpec): Promise<{ spec: LaunchSpec; folder: string }> {
  const files = Object.entries(spec.files ?? {});
  for (const [name] of files) {
    if (name === '' || isAbsolute(name) || name.split(/[\\/]/).includes('..')) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        `The file name "${name}" leaves the process's folder. Use a relative path without "..".`,
      );
    }
  }
  const folder = await mkdtemp(resolve(tmpdir(), 'toolyard-files-'));
  try {
    for (const [name, content] of files) {
      const path = join(folder, name);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content, { mode: 0o700 });
    }
  } catch (error) {
    await removeFolder(folder);
    throw error;
  }
  const fill = (text: string) => text.replaceAll('${files}', () => folder);
  const { cmd, args, cwd } = spec;
  return { folder, spec: { ...spec, cmd: fill(cmd), args: args.map(fill), cwd: cwd && fill(cwd) } };
}

/** Removes the folder of `carryFiles`, with whatever the process has added to it. */
export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
