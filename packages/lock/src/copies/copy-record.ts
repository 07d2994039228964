import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isJsonObject } from '@toolyard/core';
import { hasCode } from '@toolyard/sdk/node';
import * as z from 'zod';

/** The folder beside the installs that has each sandboxed server's copy of its packages. */
export const COPIES = '.data';
export const COPY_RECORD = 'copy.json';
export const COPY_VERSION = 1;
/** In a copy's folder: what the server sees, and what it had put in the place of installed files. */
export const FILES = 'files';
export const CHANGED = 'changed';

const recordSchema = z.object({
  version: z.literal(COPY_VERSION),
  extension: z.string(),
  /** The lock file for which it was made. */
  lock: z.string(),
  /** The code folder of the install whose files it has. */
  source: z.string(),
  /** What Toolyard has put there, by relative path. All else is the server's. */
  marks: z.custom<Record<string, string>>(isMarks),
});

/** What is known of a copy. It lies where the server cannot see it. */
export type CopyRecord = z.output<typeof recordSchema>;

/** Gives nothing if the record is absent, broken or of another version. */
export function readCopyRecord(folder: string): CopyRecord | undefined {
  try {
    const record: unknown = JSON.parse(readFileSync(join(folder, COPY_RECORD), 'utf8'));
    return recordSchema.safeParse(record, { jitless: true }).data;
  } catch (error) {
    if (error instanceof SyntaxError || hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

/** Each start reads thousands of them for a large package, which is slow with a schema for each. */
function isMarks(value: unknown): boolean {
  return isJsonObject(value) && Object.values(value).every((mark) => typeof mark === 'string');
}
