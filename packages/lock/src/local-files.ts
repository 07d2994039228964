import { readFile } from 'node:fs/promises';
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
