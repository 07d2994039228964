import type { JsonObject } from '@toolyard/core';

/** Items as MCP has them: the first of each `key`, with a name, and without nulls or the manager's members. */
export function asListed(items: readonly JsonObject[], key: string): JsonObject[] {
  const listed = new Map<unknown, JsonObject>();
  for (const { extension, originalName, ...item } of items) {
    const members = Object.entries(item).filter(([, value]) => value !== null);
    if (!listed.has(item[key]))
      listed.set(item[key], { name: item[key], ...Object.fromEntries(members) });
  }
  return [...listed.values()];
}
