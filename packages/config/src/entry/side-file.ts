import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { decodeText } from '@toolyard/sdk/text';
import { type Places, withHome } from '../places.js';
import { EntryFault } from '../problems.js';
import { MAX_BYTES, whyUnreadable } from '../read-file.js';

/** Reads a file to which an entry refers, such as its `envFile`. */
export function readSideFile(path: string, places: Places, line: number | undefined): string {
  const file = resolve(places.workspace, withHome(path, places.home));
  places.includes?.add(file);
  let reason = 'it is not a file of at most 5 MB';
  try {
    // Without `bigint`, a look at a pipe makes Node resolve the links of imports wrongly.
    const stats = statSync(file, { bigint: true });
    if (stats.isFile() && stats.size <= MAX_BYTES) {
      const { text } = decodeText(readFileSync(file), { fallback: 'windows-1252' });
      return text.replace(/\r\n?/g, '\n');
    }
  } catch (error) {
    reason = whyUnreadable(error);
  }
  throw new EntryFault(`cannot read ${file}: ${reason}. Fix the path, or remove it.`, line);
}
