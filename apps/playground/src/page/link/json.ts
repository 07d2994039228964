import type { JsonObject } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';

const MOST_INDENTED_CHARS = 1_000_000;
const MOST_INDENTS = 20;
/** A string, an empty array or object, white space, or punctuation. */
const LAYOUT_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\[\s*\]|\{\s*\}|\s+|[{}[\],:]/g;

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

/**
 * Lays out a text that is one line of JSON. Only the white space between its tokens changes, so keys
 * keep their order and numbers and strings their spelling. Any other text is returned as it is.
 */
export function indentJson(text: string): string {
  if (text.length > MOST_INDENTED_CHARS || text.trim().includes('\n')) return text;
  if (typeof parseLoosely(text) !== 'object') return text;
  let depth = 0;
  const newLine = () => `\n${'  '.repeat(Math.min(depth, MOST_INDENTS))}`;
  return text.replace(LAYOUT_TOKEN, (token) => {
    if (token === ',') return `,${newLine()}`;
    if (token === ':') return ': ';
    if (token === '{' || token === '[') {
      depth++;
      return token + newLine();
    }
    if (token === '}' || token === ']') {
      depth--;
      return newLine() + token;
    }
    return token.trim();
  });
}
