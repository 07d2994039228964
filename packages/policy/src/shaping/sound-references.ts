import { isJsonObject, type JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { resolveSchemaRef } from '@toolyard/sdk/schema';

const DEFINITIONS = ['$defs', 'definitions'];

/**
 * Repairs a schema from which arguments were removed. A reference to a place that has changed leads
 * to a copy of what was there, and definitions that nothing uses any more are dropped.
 */
export function withSoundReferences(schema: JsonObject, original: JsonObject): JsonObject {
  const home = 'definitions' in schema && !('$defs' in schema) ? 'definitions' : '$defs';
  const moved = new Map<unknown, string>();
  const taken = new Set(Object.keys(Object(schema[home])));
  const used = new Set<string>();
  let hasAnchors = false;

  function follow(reference: string): string {
    const target = resolveSchemaRef(reference, original);
    if (target === undefined) {
      hasAnchors = true;
      return reference;
    }
    const steps = reference.split('/');
    if (DEFINITIONS.includes(steps[1] ?? '')) used.add(steps.slice(0, 3).join('/'));
    if (target === resolveSchemaRef(reference, schema)) return reference;
    let name = moved.get(target);
    for (let number = 1; name === undefined; number++)
      if (!taken.has(`shared${number}`)) name = `shared${number}`;
    taken.add(name);
    moved.set(target, name);
    return `#/${home}/${name}`;
  }

  function repair(value: unknown): unknown {
    if (Array.isArray(value)) return keepExactNumbers(value, value.map(repair));
    if (!isJsonObject(value)) return value;
    if ('$dynamicRef' in value || '$recursiveRef' in value) hasAnchors = true;
    const members = Object.entries(value).map(([key, member]) => [
      key,
      key === '$ref' && typeof member === 'string' ? follow(member) : repair(member),
    ]);
    return keepExactNumbers(value, Object.fromEntries(members));
  }

  const result: JsonObject = Object(repair(omit(schema, DEFINITIONS)));
  const repaired = new Map<unknown, unknown>();
  // Each definition may use further ones, or need further copies.
  for (let before = -1; before < repaired.size; ) {
    before = repaired.size;
    const all = DEFINITIONS.flatMap((key) => Object.values(Object(schema[key])));
    const needed = hasAnchors
      ? all
      : [...used].map((reference) => resolveSchemaRef(reference, schema));
    for (const target of [...needed, ...moved.keys()]) {
      if (repaired.has(target)) continue;
      const part =
        target === original ? omit(original, [...DEFINITIONS, '$schema', '$id']) : target;
      repaired.set(target, repair(part));
    }
  }
  for (const key of DEFINITIONS) {
    const own = Object.entries(Object(schema[key])).filter(([, target]) => repaired.has(target));
    const copies = key === home ? [...moved].map(([target, name]) => [name, target]) : [];
    const members = [...own, ...copies].map(([name, target]) => [name, repaired.get(target)]);
    if (members.length > 0) result[key] = Object.fromEntries(members);
  }
  return result;
}

function omit(schema: JsonObject, keys: readonly string[]): JsonObject {
  const kept = Object.entries(schema).filter(([key]) => !keys.includes(key));
  return keepExactNumbers(schema, Object.fromEntries(kept));
}
