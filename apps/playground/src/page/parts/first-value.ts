import type { JsonObject } from '@toolyard/core';
import { isObject } from '../link/json.js';

/** What a form starts with: a required checkbox that nobody touches means false, not missing. */
export function firstValue({ properties, required }: JsonObject): JsonObject {
  if (!isObject(properties) || !Array.isArray(required)) return {};
  const flags = Object.entries(properties).filter(
    ([name, it]) => required.includes(name) && isObject(it) && it.type === 'boolean' && !it.default,
  );
  return Object.fromEntries(flags.map(([name]) => [name, false]));
}
