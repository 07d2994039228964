import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ifMissing } from '@toolyard/sdk/node';
import { type Files, MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES } from './plugin-package.js';

const NOT_ITS_OWN = /^(node_modules|__pycache__|\.?venv|\.git|\.hg|\.\w+_cache)$/;

/** A file of a plugin's folder. `stamp` changes when the file is written. */
export interface FolderFile {
  path: string;
  size: number;
  executable: boolean;
  stamp: string;
}

/** Lists a folder in a fixed order, following links. It stops soon after the limit on files. */
export async function listFiles(folder: string, skipped = NOT_ITS_OWN): Promise<FolderFile[]> {
  const files: FolderFile[] = [];
  async function visit(prefix: string, ancestors: string[]): Promise<void> {
    const here = await realpath(join(folder, prefix));
    if (ancestors.includes(here)) return;
    for (const name of (await readdir(here)).sort()) {
      if (skipped.test(name) || files.length > MAX_PACKAGE_FILES) continue;
      const info = await stat(join(here, name)).catch(ifMissing);
      if (info?.isDirectory()) await visit(`${prefix}${name}/`, [...ancestors, here]);
      if (!info?.isFile()) continue;
      const { size, mode, ino, mtimeMs, ctimeMs } = info;
      const stamp = [prefix + name, size, ino, mtimeMs, ctimeMs].join(':');
      files.push({ path: prefix + name, size, executable: (mode & 0o100) !== 0, stamp });
    }
  }
  await visit('', []);
  return files;
}

/** Reads listed files, unless together they are past the limits of a package. */
export async function copyFiles(folder: string, listed: FolderFile[]): Promise<Files | undefined> {
  const bytes = listed.reduce((sum, { size }) => sum + size, 0);
  if (bytes > MAX_PACKAGE_BYTES || listed.length > MAX_PACKAGE_FILES) return undefined;
  const files = new Map<string, Uint8Array>();
  for (const { path } of listed) {
    const content = await readFile(join(folder, path)).catch(ifMissing);
    if (content) files.set(path, content);
  }
  return files;
}
