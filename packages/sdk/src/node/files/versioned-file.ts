import { readFile } from 'node:fs/promises';
import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { tolerate } from '../../error-code.js';
import { decodeText } from '../../text/decode-text.js';

/** The version of the formats of both file stores. */
export const FORMAT_VERSION = 1;

/** Reads a store's JSON file; `undefined` if it is absent or empty. Errors quote none of it. */
export async function readVersioned(path: string): Promise<JsonObject | undefined> {
  return parseVersioned(await readFile(path).catch(tolerate('ENOENT')), path);
}

/** `readVersioned`, for the bytes that were read from `path`. */
export function parseVersioned(
  bytes: Uint8Array | undefined,
  path: string,
): JsonObject | undefined {
  const text = bytes ? textOf(bytes, path) : '';
  if (text.trim() === '') return undefined;
  let content: unknown;
  try {
    content = parseJson(text);
  } catch {
    // The parser's message would quote the text, which may be a secret.
    throw damaged(path, 'it is not valid JSON');
  }
  if (!isJsonObject(content) || typeof content.version !== 'number') {
    throw damaged(path, 'it has no `version`');
  }
  if (content.version < FORMAT_VERSION) throw damaged(path, 'its `version` is wrong');
  if (content.version > FORMAT_VERSION) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      `${path} has format version ${content.version}, and this Toolyard reads version ${FORMAT_VERSION}. It was left as it is: upgrade Toolyard, or set TOOLYARD_HOME to another folder.`,
    );
  }
  return content;
}

/** The error for a store's file that cannot be understood. */
export function damaged(path: string, reason: string): ToolyardError {
  return new ToolyardError(
    'CONFIG_INVALID',
    `${path} cannot be read, because ${reason}. It was left as it is: repair it or move it away.`,
    { details: { damaged: true } },
  );
}

function textOf(bytes: Uint8Array, path: string): string {
  try {
    return decodeText(bytes, { fatal: true }).text;
  } catch {
    // Read loosely, the next write would replace the invalid bytes for good.
    throw damaged(path, 'it is not valid UTF-8 or UTF-16');
  }
}
