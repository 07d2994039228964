import { isJsonObject, type JsonObject } from '@toolyard/core';
import { malformed } from '../session/rpc-error.js';

/** The objects that a member of a result lists. Some servers give a single one without the list. */
export function listIn(result: JsonObject, member: string, method: string): JsonObject[] {
  const items: unknown[] = [result[member]].flat().filter((item) => item !== null);
  if (items.every(isJsonObject)) return items;
  throw malformed(method, `has no list of ${member}`);
}
