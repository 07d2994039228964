import type { JsonObject } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function pretty(value: unknown): string {
  return stringifyJson(value, null, 2) ?? '';
}

/** Reads what the user typed as a JSON object, or throws an error that names `what`. */
export function parseObject(text: string, what: string): JsonObject {
  let value: unknown;
  try {
    value = parseJson(text.trim() || '{}');
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : '';
    throw new Error(`${what} are not valid JSON. ${reason}`, { cause });
  }
  if (isObject(value)) return value;
  throw new Error(`${what} must be a JSON object, such as {"name": "value"}.`);
}

/** The value that a text holds, or the text itself if it is not JSON. */
export function parseLoosely(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}
