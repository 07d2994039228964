import { isJsonObject, type JsonObject } from '@toolyard/core';
import { copyExactNumber, keepExactNumbers } from '@toolyard/core/json';
import { resolveSchemaRef } from './json-pointer.js';

/** Whether a schema may have a `default` anywhere. */
export function mentionsDefault(schema: JsonObject): boolean {
  return JSON.stringify(schema).includes('"default":');
}

/**
 * A copy of the value with the defaults that apply whatever else it holds. Ajv fills defaults in
 * only after it has decided `if`, `allOf` and their kin, which then see the member as absent.
 */
export function withDefaults(root: JsonObject, value: unknown): unknown {
  const copy = keepExactNumbers(value, structuredClone(value));
  fill(root, copy, root);
  return copy;
}

function fill(schema: unknown, value: unknown, root: JsonObject): void {
  if (typeof value !== 'object' || value === null) return;
  for (const { properties, items, prefixItems } of partsOf(schema, root)) {
    if (Array.isArray(value)) {
      if (!prefixItems) for (const item of value) fill(items, item, root);
    } else if (isJsonObject(value) && isJsonObject(properties)) {
      for (const [name, member] of Object.entries(properties)) {
        if (Object.hasOwn(value, name) && value[name] !== undefined)
          fill(member, value[name], root);
        else fillAbsent(member, value, name, root);
      }
    }
  }
}

function fillAbsent(schema: unknown, holder: JsonObject, name: string, root: JsonObject): void {
  const giver = partsOf(schema, root).find((part) => 'default' in part);
  if (!giver || name === '__proto__') return;
  holder[name] = keepExactNumbers(giver.default, structuredClone(giver.default));
  copyExactNumber(giver, 'default', holder, name);
  fill(schema, holder[name], root);
}

/** The schema and those that always apply with it. */
function partsOf(schema: unknown, root: JsonObject): JsonObject[] {
  const parts = new Set(isJsonObject(schema) ? [schema] : []);
  for (const { $ref, allOf } of parts) {
    const more = [resolveSchemaRef($ref, root), ...(Array.isArray(allOf) ? allOf : [])];
    for (const part of more.filter(isJsonObject)) parts.add(part);
  }
  return [...parts];
}
