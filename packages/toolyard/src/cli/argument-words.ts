import type { JsonObject } from '@toolyard/core';
import { messageOf } from '@toolyard/core/errors';
import { isJsonObject, parseJson } from '@toolyard/core/json';
import { usageError } from './usage-error.js';

/** The texts that were given for each key, in order. */
export type Pairs = Map<string, string[]>;

export function parsePairs(words: readonly string[]): Pairs {
  const pairs: Pairs = new Map();
  for (const word of words) {
    const split = word.indexOf('=');
    if (split < 1)
      throw usageError(`"${word}" is not an argument. Write key=value, or use --args with JSON.`);
    const key = word.slice(0, split);
    pairs.set(key, [...(pairs.get(key) ?? []), word.slice(split + 1)]);
  }
  return pairs;
}

export function parseArgsOption(json = '{}'): JsonObject {
  let args: unknown;
  try {
    args = parseJson(json);
  } catch (error) {
    throw usageError(
      `--args is not JSON: ${messageOf(error)}. Write it as --args '{"key": "value"}'.`,
    );
  }
  if (isJsonObject(args)) return args;
  throw usageError(`--args must be a JSON object, such as '{"key": "value"}'.`);
}
