import { isJsonObject, type JsonObject } from '@toolyard/core';
import { resolveSchemaRef } from './json-pointer.js';

const MAX_PATHS = 100_000;

/** Whether references apply so many schemas to one value that no choice of arguments is to blame. */
export function isExplosive(root: JsonObject): boolean {
  const counted = new Map<unknown, number>();
  function paths(schema: unknown): number {
    if (!isJsonObject(schema)) return 0;
    const known = counted.get(schema);
    if (known !== undefined) return known;
    counted.set(schema, 1);
    const { $ref, allOf, anyOf, oneOf, not, if: condition, then, else: otherwise } = schema;
    const parts = [
      resolveSchemaRef($ref, root),
      allOf,
      anyOf,
      oneOf,
      not,
      condition,
      then,
      otherwise,
    ];
    const count = parts.flat().reduce<number>((sum, part) => sum + paths(part), 1);
    counted.set(schema, count);
    return count;
  }
  const nodes = new Set<unknown>([root]);
  for (const node of nodes) {
    if (paths(node) > MAX_PATHS) return true;
    for (const member of Object.values(Object(node)))
      if (typeof member === 'object') nodes.add(member);
  }
  return false;
}
