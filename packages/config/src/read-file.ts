import { createReadStream } from 'node:fs';
import { messageOf, ToolyardError } from '@toolyard/core';

export const MAX_BYTES = 5_000_000;

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export function whyUnreadable(error: unknown): string {
  return (
    (error instanceof Error && 'code' in error && REASONS[String(error.code)]) || messageOf(error)
  );
}

/** Reads at most one byte past the limit, also from a pipe, whose size is not known ahead. */
export async function readBounded(file: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of createReadStream(file, { end: MAX_BYTES })) chunks.push(chunk);
  } catch (error) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `Cannot read the config ${file}: ${whyUnreadable(error)}. Check the path.`,
      { cause: error, details: { file } },
    );
  }
  return Buffer.concat(chunks);
}
