import type { JsonObject } from '../contract/index.js';
import { digitsAt, digitsOf, noteDigits } from './exact-number.js';

/**
 * Gives a copy of JSON data the digits of its original, wherever the same place holds the same number,
 * and returns the copy. An array whose length has changed gets none, since its items may have moved.
 */
export function keepExactNumbers<Copy>(original: unknown, copy: Copy): Copy {
  if (original === copy || !isHolder(original) || !isHolder(copy)) return copy;
  const originals = new Map<JsonObject, JsonObject>().set(copy, original);
  let shared: Set<object> | undefined;
  for (const [to, from] of originals) {
    if (Array.isArray(from) && from.length !== to.length) continue;
    const hasDigits = digitsOf(from) !== undefined;
    for (const key of Object.keys(to)) {
      const member = to[key];
      if (isHolder(member)) {
        const twin = from[key];
        if (twin !== member && isHolder(twin)) originals.set(member, twin);
        continue;
      }
      const digits = hasDigits ? digitsAt(from, key, member) : undefined;
      if (digits === undefined || digitsAt(to, key, member) !== undefined) continue;
      // A part of the original that was only moved must not get the digits of its neighbour.
      shared ??= partsOf(original);
      if (!shared.has(to)) noteDigits(to, key, digits);
    }
  }
  return copy;
}

function partsOf(value: JsonObject): Set<object> {
  const parts = new Set([value]);
  for (const part of parts)
    for (const member of Object.values(part)) if (isHolder(member)) parts.add(member);
  return parts;
}

function isHolder(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
}
