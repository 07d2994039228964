import { isJsonObject, type JsonObject } from '@toolyard/core';

const MAX_DEPTH = 8;

/** The members of an object schema, by name, with the JSON types of each. Unknown types are empty. */
export type Fields = Map<string, { required: boolean; types: string[] }>;

export function fieldsOf(root: JsonObject | undefined): Fields {
  const fields: Fields = new Map();
  if (!root) return fields;
  const parts = partsOf(root, root, 0);
  const required = parts.flatMap((part) => listOf(part.required).map(String));
  for (const { properties } of parts) {
    for (const [name, schema] of Object.entries(isJsonObject(properties) ? properties : {})) {
      fields.set(name, { required: required.includes(name), types: typesOf(schema, root, 0) });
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

/** A schema and all that it takes in through `$ref` and `allOf`. */
function partsOf(schema: unknown, root: JsonObject, depth: number): JsonObject[] {
  if (!isJsonObject(schema) || depth > MAX_DEPTH) return [];
  const { $ref } = schema;
  const target =
    typeof $ref === 'string' && $ref.startsWith('#/')
      ? valueAt(root, $ref.slice(2).split('/'))
      : undefined;
  return [
    schema,
    ...[target, ...listOf(schema.allOf)].flatMap((part) => partsOf(part, root, depth + 1)),
  ];
}

function typesOf(schema: unknown, root: JsonObject, depth: number): string[] {
  for (const part of partsOf(schema, root, depth)) {
    const values = 'const' in part ? [part.const] : listOf(part.enum);
    const types = part.type
      ? [part.type].flat().flatMap((type) => {
          const items = type === 'array' ? typesOf(part.items, root, depth + 1) : [];
          return items.length > 0 ? items.map((item) => `array of ${item}`) : String(type);
        })
      : [
          ...values.map((value) => (value === null ? 'null' : typeof value)),
          ...listOf(part.anyOf ?? part.oneOf).flatMap((branch) => typesOf(branch, root, depth + 1)),
        ];
    if (types.length > 0) return types;
  }
  return [];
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
