import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '@toolyard/core';
import { compileArgumentCheck } from '@toolyard/sdk/schema';
import { escapeControls } from '../cli/output.js';
import { assignPairs } from '../cli/typed-arguments.js';
import { exampleValue } from './example-value.js';

const ATTEMPTS = 6;
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u;

/** A call of a tool, as an example. */
export interface Example {
  arguments: JsonObject;
  /** What follows the tool's name on the command line, not yet quoted for a shell. */
  words: string[];
  /** False if `call` would refuse it, because the schema asks for more than could be made up. */
  valid: boolean;
}

/** Makes up arguments for a tool, and tries them on the check that a call has to pass. */
export async function exampleOf(schema: JsonObject): Promise<Example> {
  // Every call passes a schema that cannot be compiled, and is what warns of it.
  const check = await compileArgumentCheck(schema, () => undefined);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const args = exampleValue(schema, attempt);
    if (check(args).length === 0)
      return { arguments: args, words: wordsOf(args, schema), valid: true };
  }
  const args = exampleValue(schema, 0);
  return { arguments: args, words: wordsOf(args, schema), valid: false };
}

/** A member is written as `key=value` if that is read back as it was meant, and else in `--args`. */
function wordsOf(args: JsonObject, schema: JsonObject): string[] {
  const words: string[] = [];
  const others: [string, unknown][] = [];
  for (const [key, value] of Object.entries(args)) {
    const text = typeof value === 'string' ? value : escapeControls(JSON.stringify(value));
    const word = `${key}=${text}`;
    const read = {};
    assignPairs(read, new Map([[key, [text]]]), schema);
    const isPlain = /^[^-=][^=]*$/.test(key) && !UNPRINTABLE.test(word);
    if (isPlain && isDeepStrictEqual(read, { [key]: value })) words.push(word);
    else others.push([key, value]);
  }
  if (others.length === 0) return words;
  return [...words, '--args', escapeControls(JSON.stringify(Object.fromEntries(others)))];
}
