import type { JsonObject } from '@toolyard/core';
import { listOf } from './conversion.js';
import { modernize, resolveReference } from './modernize.js';

/** Whether null is a valid value. */
export function allowsNull(node: unknown, root: JsonObject, seen = new Set<unknown>()): boolean {
  if (node === undefined || seen.has(node)) return false;
  seen.add(node);
  const schema = modernize(node);
  const allows = (part: unknown) => allowsNull(part, root, seen);
  const choices = listOf(schema.anyOf ?? schema.oneOf);
  return (
    (schema.type === undefined || [schema.type].flat().includes('null')) &&
    (schema.enum === undefined || listOf(schema.enum).includes(null)) &&
    (schema.const ?? null) === null &&
    (schema.$ref === undefined || allows(resolveReference(root, schema.$ref))) &&
    (choices.length === 0 || choices.some(allows)) &&
    listOf(schema.allOf).every(allows)
  );
}
