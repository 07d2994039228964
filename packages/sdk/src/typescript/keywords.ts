import { isJsonObject, type JsonObject } from '@toolyard/core';
import { exactNumber, stringifyJson } from '@toolyard/core/json';
import { quote } from './source-text.js';
import { ALL_KINDS, anyOfKinds, KIND, type Type, word } from './type-tree.js';

const KINDS_BY_NAME = new Map<unknown, number>([...Object.entries(KIND), ['integer', KIND.number]]);
/** What a type cannot say, and a caller has to know. */
const NOTED = [
  'format',
  'pattern',
  'minimum',
  'exclusiveMinimum',
  'maximum',
  'exclusiveMaximum',
  'maxLength',
  'minItems',
  'maxItems',
  'default',
];
const LONGEST_NOTE = 200;

/** The kinds that `type` allows. A name that JSON Schema does not have rules nothing out. */
export function declaredKinds({ type }: JsonObject): number {
  const kinds = [type].flat().map((name) => KINDS_BY_NAME.get(name) ?? ALL_KINDS);
  return kinds.reduce((all, kind) => all | kind, 0) || ALL_KINDS;
}

/** The type of one value of `enum` or `const`. A list or an object stands for any of its kind. */
export function literalType(value: unknown): Type {
  if (typeof value === 'string') return word(quote(value), KIND.string);
  if (typeof value === 'boolean') return word(`${value}`, KIND.boolean);
  if (typeof value === 'number')
    return Number.isFinite(value) ? word(`${value}`, KIND.number) : anyOfKinds(KIND.number);
  if (value === null) return anyOfKinds(KIND.null);
  return anyOfKinds(Array.isArray(value) ? KIND.array : KIND.object);
}

/** A schema's description, followed by its bounds and default as tags. */
export function commentOn(schema: unknown): string {
  if (!isJsonObject(schema)) return '';
  const { description, items, type, deprecated } = schema;
  const text = [description, isJsonObject(items) && items.description].find(
    (one) => typeof one === 'string',
  );
  const tags = [
    type === 'integer' && '@integer',
    ...NOTED.map((keyword) => tag(schema, keyword)),
    deprecated === true && '@deprecated',
  ];
  return [text?.trim(), ...tags].filter(Boolean).join(' ');
}

function tag(schema: JsonObject, keyword: string): string | undefined {
  const value = schema[keyword];
  if (value === undefined || value === null) return undefined;
  // Zod gives every integer these bounds.
  if (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER) return undefined;
  const text =
    typeof value === 'string' && keyword !== 'default'
      ? value
      : (exactNumber(schema, keyword) ?? stringifyJson(value));
  return text?.length <= LONGEST_NOTE ? `@${keyword} ${text}` : undefined;
}
