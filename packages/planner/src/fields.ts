import { isJsonObject, type JsonObject } from '@toolyard/core';
import { resolveSchemaRef } from '@toolyard/sdk/schema';

const MAX_DEPTH = 16;

/** The members of an object schema, by name, with the JSON types of each. Unknown types are empty. */
export type Fields = Map<string, { required: boolean; types: string[] }>;

export function fieldsOf(root: JsonObject | undefined): Fields {
  const fields: Fields = new Map();
  if (!root) return fields;
  const parts = partsOf(root, root);
  const required = new Set(parts.flatMap((part) => listOf(part.required).map(String)));
  for (const { properties } of parts) {
    for (const [name, schema] of Object.entries(isJsonObject(properties) ? properties : {})) {
      fields.set(name, { required: required.has(name), types: typesOf(schema, root, new Map()) });
    }
  }
  for (const name of required) {
    if (!fields.has(name)) fields.set(name, { required: true, types: [] });
  }
  return fields;
}

/** Whether an output of these types suits an input of those. An output of unknown type does not. */
export function typesFit(output: readonly string[], input: readonly string[]): boolean {
  if (input.length === 0) return true;
  const fits = (type: string) =>
    input.some((wanted) => {
      if (type.startsWith('array') && wanted === 'array') return true;
      return type === wanted || type.replace('integer', 'number') === wanted;
    });
  const present = output.filter((type) => type !== 'null');
  return present.length > 0 && present.every(fits);
}

/** Makes `user_id`, `userId` and `user-id` one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** A schema and all that it takes in through `$ref` and `allOf`, each once. */
function partsOf(schema: unknown, root: JsonObject): JsonObject[] {
  const parts = new Set([schema].filter(isJsonObject));
  for (const { $ref, allOf } of parts) {
    const target = resolveSchemaRef($ref, root);
    for (const part of [target, ...listOf(allOf)].filter(isJsonObject)) parts.add(part);
  }
  return [...parts];
}

/** `known` holds each part's answer, so that shared and recursive references are read once. */
function typesOf(
  schema: unknown,
  root: JsonObject,
  known: Map<JsonObject, string[]>,
  depth = 0,
): string[] {
  const inner = (child: unknown) => typesOf(child, root, known, depth + 1);
  for (const part of depth > MAX_DEPTH ? [] : partsOf(schema, root)) {
    if (!known.has(part)) {
      known.set(part, []);
      known.set(part, [...new Set(ownTypesOf(part, inner))]);
    }
    const types = known.get(part) ?? [];
    if (types.length > 0) return types;
  }
  return [];
}

function ownTypesOf(part: JsonObject, inner: (child: unknown) => string[]): string[] {
  if (part.type) {
    return [part.type].flat().flatMap((type) => {
      const items = type === 'array' ? inner(part.items) : [];
      return items.length > 0 ? items.map((item) => `array of ${item}`) : String(type);
    });
  }
  const values = 'const' in part ? [part.const] : listOf(part.enum);
  return [
    ...values.map((value) => (value === null ? 'null' : typeof value)),
    ...listOf(part.anyOf ?? part.oneOf).flatMap(inner),
  ];
}

/** The value at a path of own members, or `undefined`. */
export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce<unknown>(
    (node, key) =>
      typeof node === 'object' && node !== null && Object.hasOwn(node, key)
        ? Reflect.get(node, key)
        : undefined,
    value,
  );
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
