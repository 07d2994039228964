import { isJsonObject, type JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';

/** The members that hold further objects of the protocol's. What any other holds is data. */
const STRUCTURE: ReadonlySet<string> = new Set([
  'annotations',
  'arguments',
  'completion',
  'content',
  'contents',
  'execution',
  'hints',
  'icons',
  'messages',
  'modelPreferences',
  'prompts',
  'resource',
  'resources',
  'resourceTemplates',
  'roots',
  'toolChoice',
  'tools',
]);
/** Deeper than MCP nests them. */
const DEEPEST = 12;

/**
 * A result or a question without the members that are null, which many serialisers write for what
 * is not set. It is the same object if it has none. `structuredContent` may be null, and stays.
 */
export function withoutNullMembers(object: JsonObject, depth = 0): JsonObject {
  let copy: JsonObject | undefined;
  for (const key in object) {
    const value = object[key];
    if (typeof value !== 'object' || key === 'structuredContent') continue;
    const kept = value === null ? undefined : cleaned(key, value, depth);
    if (kept === value) continue;
    copy ??= keepExactNumbers(object, { ...object });
    if (kept === undefined) delete copy[key];
    else copy[key] = kept;
  }
  return copy ?? object;
}

function cleaned(key: string, value: object, depth: number): unknown {
  if (key === '_meta') return isJsonObject(value) ? withoutOwnNulls(value) : value;
  if (!STRUCTURE.has(key) || depth > DEEPEST) return value;
  // A prompt lists its arguments. As an object, they are those of a call.
  if (isJsonObject(value))
    return key === 'arguments' ? value : withoutNullMembers(value, depth + 1);
  if (!Array.isArray(value)) return value;
  const items = value.map((item: unknown) =>
    isJsonObject(item) ? withoutNullMembers(item, depth + 1) : item,
  );
  return items.every((item, index) => item === value[index])
    ? value
    : keepExactNumbers(value, items);
}

/** Of the keys of `_meta`, only Toolyard's own have types. */
function withoutOwnNulls(meta: JsonObject): JsonObject {
  const isAbsent = (key: string) => meta[key] === null && key.startsWith('toolyard/');
  if (!Object.keys(meta).some(isAbsent)) return meta;
  const entries = Object.entries(meta).filter(([key]) => !isAbsent(key));
  return keepExactNumbers(meta, Object.fromEntries(entries));
}
