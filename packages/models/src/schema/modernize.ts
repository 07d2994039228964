import { isJsonObject, type JsonObject } from '@toolyard/core';
import { listOf } from './conversion.js';

const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'object', 'array', 'null']);
const IDENTITY = new Set(['$schema', '$id', 'id', '$comment', '$async', '$defs', 'definitions']);
const BOUNDS = { exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' };

/** One level of a schema of any draft as 2020-12 writes it, without what only identifies it. */
export function modernize(node: unknown): JsonObject {
  if (!isJsonObject(node)) return node === false ? { not: {} } : {};
  const schema = Object.fromEntries(
    Object.entries(node).filter(
      ([keyword, value]) =>
        !IDENTITY.has(keyword) && (value !== null || keyword === 'const' || keyword === 'default'),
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
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;
  let node: unknown = root;
  for (const segment of reference.split('/').slice(1)) {
    if (typeof node !== 'object' || node === null) return undefined;
    const members = new Map(Object.entries(node));
    const key = segment.replaceAll('~1', '/').replaceAll('~0', '~');
    node = members.get(key) ?? [...members].find(([name]) => encodeURIComponent(name) === key)?.[1];
  }
  return node;
}
