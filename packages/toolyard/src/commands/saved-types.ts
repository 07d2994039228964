import { readFile } from 'node:fs/promises';
import { messageOf } from '@toolyard/core/errors';
import { ifMissing } from '@toolyard/sdk/node';
import { decodeText } from '@toolyard/sdk/text';
import { usageError } from '../cli/usage-error.js';

/** It need not be the first line, since some projects put a licence above it. */
const SIGNATURE = /^\/\/ Written by "toolyard types"/m;

/** What an earlier run wrote, whatever encoding and ends of lines a checkout, an editor or a shell gave it. */
export async function readSaved(file: string): Promise<string | undefined> {
  if (!/\.[cm]?ts$/.test(file))
    throw usageError(
      `"${file}" is not the name of a TypeScript file. Give one such as tools.d.ts.`,
    );
  const bytes = await readFile(file)
    .catch(ifMissing)
    .catch((error) => {
      throw usageError(`${file} cannot be read: ${messageOf(error)}`);
    });
  if (!bytes) return undefined;
  const lines = decodeText(bytes)
    .text.trimEnd()
    .split(/\r\n?|\n/);
  const text = lines.map((line) => `${line.trimEnd()}\n`).join('');
  if (text.trim() && !SIGNATURE.test(text))
    throw usageError(
      `${file} was not written by "toolyard types", and is left alone. Name another file, or delete it.`,
    );
  return text;
}
