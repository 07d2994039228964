import type { JsonObject } from '@toolyard/core';
import { isJsonObject, parseJson, setExactNumber } from '@toolyard/core/json';
import { resolveSchemaRef } from '@toolyard/sdk/schema';
import { choicesOf } from '../describe/schema-reader.js';
import type { Pairs } from './argument-words.js';

/** Sets each pair in `args` with the type that the schema gives it. What does not fit stays text. */
export function assignPairs(args: JsonObject, pairs: Pairs, root: JsonObject): void {
  for (const [key, texts] of pairs) {
    const path = propertyOf(root, key, root) ? [key] : key.split('.');
    let holder = args;
    let schema: unknown = root;
    for (const [index, step] of path.entries()) {
      schema = propertyOf(schema, step, root);
      const known = Object.hasOwn(holder, step) ? holder[step] : undefined;
      if (index === path.length - 1) assignTyped(holder, step, texts, schema, root);
      else holder = define(holder, step, isJsonObject(known) ? known : {});
    }
  }
}

/** Sets one member from its texts. A number keeps the digits that were typed. */
export function assignTyped(
  holder: object,
  key: string | number,
  texts: readonly string[],
  schema: unknown,
  root: JsonObject,
): void {
  const value = define(holder, key, typed(texts, schema, root));
  if (typeof value !== 'number') return;
  const types = alternatives(schema, root).flatMap(typesOf);
  const wantsInteger = types.includes('integer') && !types.includes('number');
  const digits = asJsonNumber(String(texts[0]));
  setExactNumber(holder, key, wantsInteger ? asInteger(digits) : digits);
}

/** JSON has no `+5`, `007`, `.5` or `5.`. */
function asJsonNumber(text: string): string {
  return text
    .trim()
    .replace(/^\+?(-?)0*(?=[\d.])/, '$1')
    .replace(/^(-?)\./, (_, sign) => `${sign}0.`)
    .replace(/\.(?!\d)/, '');
}

/** A server in Go or Rust takes neither 5.0 nor 1e3 for an integer. */
function asInteger(digits: string): string {
  const value = Number(digits);
  const expands = /e\+?\d/i.test(digits) && Number.isSafeInteger(value);
  return expands ? `${value}` : digits.replace(/\.0+$/, '');
}

function define<Value>(holder: object, key: string | number, value: Value): Value {
  Object.defineProperty(holder, key, {
    value,
    enumerable: true,
    writable: true,
    configurable: true,
  });
  return value;
}

/** The type of one value, from its texts: several make a list. */
function typed(texts: readonly string[], schema: unknown, root: JsonObject): unknown {
  const options = alternatives(schema, root);
  const types = new Set(options.flatMap(typesOf));
  const items = { anyOf: options.map((option) => option.items) };
  const asList = (): unknown[] => {
    const list: unknown[] = [];
    for (const [index, text] of texts.entries()) assignTyped(list, index, [text], items, root);
    return list;
  };
  const [text = ''] = texts;
  if (texts.length > 1) return asList();
  const json = parseIfJson(text);
  const choices = options.flatMap(choicesOf);
  if (choices.includes(text)) return text;
  if (json !== undefined && choices.includes(json)) return json;
  if (types.has('string')) return text;
  const digits = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
  if (digits && (types.has('number') || types.has('integer'))) return Number(text);
  if (types.has('boolean') && /^(true|false|yes|no)$/i.test(text)) return /^[ty]/i.test(text);
  if (types.has('array') && !Array.isArray(json) && !(json === null && types.has('null')))
    return asList();
  return json === undefined ? text : json;
}

export function propertyOf(schema: unknown, key: string, root: JsonObject): unknown {
  const found = alternatives(schema, root).flatMap(({ properties, additionalProperties }) => {
    if (isJsonObject(properties) && Object.hasOwn(properties, key)) return [properties[key]];
    return isJsonObject(additionalProperties) && !key.includes('.') ? [additionalProperties] : [];
  });
  return found.length > 0 ? { anyOf: found } : undefined;
}

/** A schema and all that its local references and combinators lead to. */
export function alternatives(
  schema: unknown,
  root: JsonObject,
  seen = new Set<unknown>(),
): JsonObject[] {
  if (!isJsonObject(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const referred =
    typeof schema.$ref === 'string' ? resolveSchemaRef(schema.$ref, root) : undefined;
  const others = [referred, schema.anyOf, schema.oneOf, schema.allOf].flat();
  return [schema, ...others.flatMap((other) => alternatives(other, root, seen))];
}

/** Its types, unless it lists its values: then only one of those is text. */
function typesOf(schema: JsonObject): unknown[] {
  const limited = choicesOf(schema).length > 0;
  return [schema.type].flat().filter((type) => !(limited && type === 'string'));
}

function parseIfJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    // Not JSON, so it is plain text.
    return undefined;
  }
}
