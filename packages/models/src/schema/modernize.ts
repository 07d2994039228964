import { isJsonObject, type JsonObject } from '@toolyard/core';
import { resolveSchemaRef } from '@toolyard/sdk/schema';
import { listOf } from './conversion.js';
import { isWellTyped } from './well-typed.js';

const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'object', 'array', 'null']);
const IDENTITY = new Set([
  '$schema',
  '$id',
  'id',
  '$anchor',
  '$dynamicAnchor',
  '$recursiveAnchor',
  '$vocabulary',
  '$comment',
  '$async',
  '$defs',
  'definitions',
]);
const BOUNDS = { exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' };

/** One level of a schema of any draft as 2020-12 writes it, without what only identifies it. */
export function modernize(node: unknown): JsonObject {
  if (!isJsonObject(node)) return node === false ? { not: {} } : {};
  const schema = Object.fromEntries(
    Object.entries(node).filter(
      ([keyword, value]) => !IDENTITY.has(keyword) && isWellTyped(keyword, value),
    ),
  );
  for (const keyword of ['$dynamicRef', '$recursiveRef']) {
    if (keyword in schema) schema.$ref ??= schema[keyword];
    delete schema[keyword];
  }
  const types = [...new Set(typeNames(schema.type))].filter((type) => TYPES.has(type));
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
  for (const keyword of ['required', 'enum', 'anyOf', 'oneOf', 'allOf', 'prefixItems']) {
    if (listOf(schema[keyword]).length === 0) delete schema[keyword];
  }
  return schema;
}

/** The keywords that `modernize` leaves out, in whole or in part, although they say something. */
export function malformedKeywords(node: unknown): string[] {
  return Object.entries(isJsonObject(node) ? node : {})
    .filter(([, value]) => value != null)
    .filter(([keyword, value]) =>
      keyword === 'type'
        ? typeNames(value).some((type) => !TYPES.has(type))
        : !isWellTyped(keyword, value),
    )
    .map(([keyword]) => keyword);
}

function typeNames(type: unknown): string[] {
  return [type]
    .flat()
    .map((name) => (typeof name === 'object' && name ? '' : String(name).toLowerCase()));
}

/** What a local `$ref` points to. Others give `undefined`: a reference is never fetched. */
export function resolveReference(root: JsonObject, reference: unknown): unknown {
  const isAnchor = typeof reference === 'string' && /^#[^/]/.test(reference);
  return isAnchor ? anchored(root, reference) : resolveSchemaRef(reference, root);
}

/** The definition that goes by a name, as `$anchor` or, in older drafts, `$id` gives it. */
function anchored(root: JsonObject, reference: string): unknown {
  const definitions = root.$defs ?? root.definitions;
  return Object.values(isJsonObject(definitions) ? definitions : {}).find(
    (node) => isJsonObject(node) && (node.$anchor === reference.slice(1) || node.$id === reference),
  );
}
