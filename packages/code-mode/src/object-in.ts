import { isJsonObject, type JsonObject } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';

/** The object in a text from a sandbox, which may be anything if the script changed its built-ins. */
export function objectIn(json: string): JsonObject | undefined {
  try {
    const value = parseJson(json);
    return isJsonObject(value) ? value : undefined;
  } catch {
    // The caller tells the script.
    return undefined;
  }
}
