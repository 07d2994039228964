import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lazyImport } from '@toolyard/sdk';
import { hasCode } from '@toolyard/sdk/node';
import { decodeText } from '@toolyard/sdk/text';

/** Most starts read no TOML. */
export const loadToml = lazyImport(() => import('smol-toml'));

/** The text of one of the user's files, if it is there and may be read. */
export async function textOf(path: string): Promise<string | undefined> {
  try {
    return decodeText(await readFile(path)).text;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR', 'EACCES', 'ENAMETOOLONG')) return undefined;
    throw error;
  }
}

/** A folder and all above it, the nearest first. */
export function foldersUp(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
}
