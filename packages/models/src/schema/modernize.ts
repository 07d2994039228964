import { isJsonObject, type JsonObject } from '@toolyard/core';
import { listOf } from './conversion.js';

const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'object', 'array', 'null']);
const IDENTITY = new Set([
  '$schema',
  '$id',
  'id',
  '$anchor',
  '$comment',
  '$async',
  '$defs',
  'definitions',
]);
const TEXTS = new Set(['title', 'description', 'pattern', 'format']);
const NUMBERS = /^(multipleOf|(min|max)(imum|Length|Items|Properties))$/;
const BOUNDS = { exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' };

/** One level of a schema of any draft as 2020-12 writes it, without what only identifies it. */
export function modernize(node: unknown): JsonObject {
  if (!isJsonObject(node)) return node === false ? { not: {} } : {};
  const schema = Object.fromEntries(
    Object.entries(node).filter(
      ([keyword, value]) => !IDENTITY.has(keyword) && isWellTyped(keyword, value),
    ),
  );
  const types = [schema.type]
    .flat()
    .map((type) => String(type).toLowerCase())
    .filter((type) => TYPES.has(type));
  if (schema.nullable === true && types.length > 0 && !types.includes('null')) types.push('null');
  delete schema.nullable;
  if (types.length === 0) delete schema.type;
  else schema.type = types.length === 1 ? types[0] : types;

  for (const [exclusive, inclusive] of Object.entries(BOUNDS)) {
    if (schema[exclusive] === true && inclusive in schema) {
      schema[exclusive] = schema[inclusive];
      delete schema[inclusive];
    } else if (typeof schema[exclusive] === 'boolean') delete schema[exclusive];
  }
  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    schema.items = schema.additionalItems ?? {};
  }
  delete schema.additionalItems;
  for (const keyword of ['required', 'enum', 'anyOf', 'oneOf', 'allOf']) {
    if (listOf(schema[keyword]).length === 0) delete schema[keyword];
  }
  return schema;
}

/** What a local `$ref` points to. Others give `undefined`: a reference is never fetched. */
export function resolveReference(root: JsonObject, reference: unknown): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#')) return undefined;
  if (/^#[^/]/.test(reference)) return anchored(root, reference);
  let node: unknown = root;
  for (const segment of reference.split('/').slice(1)) {
    if (typeof node !== 'object' || node === null) return undefined;
    const key = segment.replaceAll('~1', '/').replaceAll('~0', '~');
    const name = Object.hasOwn(node, key) ? key : percentDecoded(key);
    node = Object.hasOwn(node, name) ? Reflect.get(node, name) : undefined;
  }
  return node;
}

/** The definition that goes by a name, as `$anchor` or, in older drafts, `$id` gives it. */
function anchored(root: JsonObject, reference: string): unknown {
  const definitions = root.$defs ?? root.definitions;
  return Object.values(isJsonObject(definitions) ? definitions : {}).find(
    (node) => isJsonObject(node) && (node.$anchor === reference.slice(1) || node.$id === reference),
  );
}

/** A provider refuses the whole request for a keyword whose value has the wrong type. */
function isWellTyped(keyword: string, value: unknown): boolean {
  if (TEXTS.has(keyword)) return typeof value === 'string';
  if (NUMBERS.test(keyword)) return typeof value === 'number';
  if (keyword === 'properties') return isJsonObject(value);
  return value !== null || keyword === 'const' || keyword === 'default';
}

/** Unlike `decodeURIComponent`, this leaves a malformed escape as it is. */
function percentDecoded(text: string): string {
  return new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? text;
}
