import type { JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { isObject } from '../../link/json.js';

/** Shared out among a schema's parts, so that references in a circle or a wide tree come to an end. */
const MOST_STEPS = 4096;

/**
 * The alternatives of a schema, each without `$ref`, `allOf`, `anyOf`, `oneOf` or a list of types.
 * What cannot be followed becomes `{}`, which takes any value.
 */
export function branchesOf(schema: unknown, root: JsonObject, steps = MOST_STEPS): JsonObject[] {
  if (schema === false) return [];
  if (!isObject(schema)) return [{}];
  if (isObject(schema.not) && Object.keys(schema.not).length === 0) return [];
  const { $ref, allOf, anyOf, oneOf, nullable, ...rest } = schema;
  const own = keepExactNumbers(schema, rest);
  if (steps < 1) return [own];

  // A value fits one member of each of these groups.
  const groups = [
    typeof $ref === 'string' ? [follow($ref, root)] : [],
    ...listOf(allOf).map((part) => [part]),
    listOf(anyOf),
    listOf(oneOf),
  ].filter((group) => group.length > 0);
  const share = steps / Math.max(2, groups.flat().length);
  let branches = Array.isArray(own.type) ? own.type.map((type) => merge(own, { type })) : [own];
  for (const group of groups) {
    const parts = group.flatMap((part) => branchesOf(part, root, share));
    branches = branches
      .slice(0, Math.ceil(MOST_STEPS / parts.length))
      .flatMap((base) => parts.filter((part) => agree(base, part)).map((it) => merge(base, it)));
  }
  return nullable === true ? [...branches, { type: 'null' }] : branches;
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function membersOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

function follow(reference: string, root: JsonObject): unknown {
  const [start, ...path] = reference.split('/');
  if (start !== '#') return undefined;
  return path.reduce<unknown>((holder, step) => {
    const key = new URLSearchParams(`key=${step.replace(/[+&]/g, encodeURIComponent)}`).get('key');
    return Object(holder)[String(key).replaceAll('~1', '/').replaceAll('~0', '~')];
  }, root);
}

function agree({ type: one }: JsonObject, { type: other }: JsonObject): boolean {
  const widen = (type: unknown) => (type === 'integer' ? 'number' : type);
  return one === undefined || other === undefined || widen(one) === widen(other);
}

function merge(base: JsonObject, part: JsonObject): JsonObject {
  const merged = keepExactNumbers(base, keepExactNumbers(part, { ...base, ...part }));
  if (base.required) merged.required = [...listOf(base.required), ...listOf(part.required)];
  if (isObject(base.properties) && isObject(part.properties)) {
    const properties = new Map(Object.entries(base.properties));
    for (const [name, schema] of Object.entries(part.properties)) {
      const first = properties.get(name);
      properties.set(
        name,
        first ? { title: membersOf(first).title, allOf: [first, schema] } : schema,
      );
    }
    merged.properties = Object.fromEntries(properties);
  }
  return merged;
}
