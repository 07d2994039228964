import type { JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';

/** Items as MCP has them: the first of each `key`, with a name, and without nulls or the manager's members. */
export function asListed(items: readonly JsonObject[], key: string): JsonObject[] {
  const listed = new Map<unknown, JsonObject>();
  for (const given of items) {
    const { extension, originalName, ...item } = given;
    const members = Object.entries(item).filter(([, value]) => value !== null);
    if (!listed.has(item[key]))
      listed.set(
        item[key],
        keepExactNumbers(given, { name: item[key], ...Object.fromEntries(members) }),
      );
  }
  return [...listed.values()];
}
