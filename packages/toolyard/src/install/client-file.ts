import { lstat } from 'node:fs/promises';
import { parseConfig } from '@toolyard/config';
import { MemberEditor, TextFile } from '@toolyard/config/edit';
import { isJsonObject, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { hasCode, ifMissing } from '@toolyard/sdk/node';

const MOST_TRIES = 10;

export async function openClientFile(path: string): Promise<TextFile> {
  const file = await TextFile.open(path);
  if (!file.bytes && (await lstat(path).catch(ifMissing)))
    throw cannotEdit(path, 'It is a link to a file that does not exist. Create that file first.');
  return file;
}

/** Throws `CONFIG_INVALID` unless the text is a map in the syntax that its file's name shows. */
export function dataOf(path: string, text: string): JsonObject {
  const data = new MemberEditor(path).get(text);
  if (data === null || isJsonObject(data)) return data ?? {};
  // This names the line. It also forgives some things that a client does not.
  parseConfig(text, { file: path });
  throw cannotEdit(
    path,
    'It is not valid in the syntax that its name shows. Look for no-break spaces or a Markdown fence.',
  );
}

/** Begins again while the client rewrites its file between our reading and our writing. */
export async function despiteRewrites<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasCode(error, 'UNAVAILABLE')) throw error;
      if (tries < MOST_TRIES) continue;
      const message = `${messageOf(error)} If its client is running, quit it first.`;
      throw new ToolyardError('UNAVAILABLE', message, { cause: error });
    }
  }
}

export function cannotEdit(path: string, reason: string): ToolyardError {
  return new ToolyardError('CONFIG_INVALID', `Cannot edit ${path}. ${reason}`);
}

/** The names and values of the map at these keys. */
export function membersAt(data: unknown, keys: readonly string[]): [string, unknown][] {
  const map = keys.reduce((outer, key) => Object(outer)[key], data);
  return isJsonObject(map) ? Object.entries(map) : [];
}

export function valueAt(data: unknown, keys: readonly string[]): unknown {
  return membersAt(data, keys.slice(0, -1)).find(([key]) => key === keys.at(-1))?.[1];
}
