import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type LaunchSpec, ToolyardError } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';

const loadTar = lazyImport(() => import('tar-stream'));

/** A launch's files, by a path that stays inside their folder. */
export function filesOf(spec: LaunchSpec): [string, Buffer][] {
  return Object.entries(spec.files ?? {}).map(([name, content]) => {
    const path = posix.normalize(name.replaceAll('\\', '/'));
    if (/^(\/|\.\.?(\/|$))/.test(path)) {
      const message = `the file ${JSON.stringify(name)} must have a relative path without "..".`;
      throw new ToolyardError('CONFIG_INVALID', message);
    }
    return [path, Buffer.from(content)];
  });
}

/** The command and its folder, with `${files}` filled in and a relative `cwd` counted from `base`. */
export function placed(
  spec: LaunchSpec,
  folder: string,
  base: string,
): { command: string[]; cwd: string } {
  const fill = (text: string) => (spec.files ? text.replaceAll('${files}', folder) : text);
  return {
    command: [spec.cmd, ...spec.args].map(fill),
    cwd: posix.resolve('/', base, fill(spec.cwd ?? '')),
  };
}

/** A tar archive of one folder with these files, open to whichever user the container runs as. */
export async function archiveOf(folder: string, files: [string, Buffer][]): Promise<Buffer> {
  const { default: tar } = await loadTar();
  const pack = tar.pack();
  pack.entry({ name: folder, type: 'directory', mode: 0o777 });
  for (const [path, content] of files)
    pack.entry({ name: `${folder}/${path}`, mode: 0o755 }, content);
  pack.finalize();
  return buffer(pack);
}
