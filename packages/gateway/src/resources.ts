import { type JsonObject, ToolyardError } from '@toolyard/core';

/** A client cannot name an extension, so a URI that several may own goes to the first that has it. */
export async function atItsOwner<Value>(
  use: (extension?: string) => Promise<Value>,
): Promise<Value> {
  try {
    return await use();
  } catch (conflict) {
    const isConflict = conflict instanceof ToolyardError && conflict.code === 'NAME_CONFLICT';
    const owners = isConflict ? conflict.details?.extensions : undefined;
    if (!Array.isArray(owners)) throw conflict;
    for (const owner of owners.slice(0, -1)) {
      try {
        return await use(String(owner));
      } catch (error) {
        if (!(error instanceof ToolyardError && error.code === 'NOT_FOUND')) throw error;
      }
    }
    return use(String(owners.at(-1)));
  }
}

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
