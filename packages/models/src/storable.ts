import type { JsonObject } from '@toolyard/core';
import { exactNumber } from '@toolyard/core/json';

/** The longest number that is sure to survive `JSON.parse`. */
const SURE_CHARS = 15;

/** A copy that a framework can store as JSON: a number that this would round becomes its text. */
export function storable(args: JsonObject): JsonObject {
  const text = JSON.stringify(args, function (this: unknown, key, value: unknown) {
    const digits = exactNumber(this, key);
    if (digits === undefined || digits === `${value}`) return value;
    return digits.length > SURE_CHARS || /e/i.test(digits) ? digits : value;
  });
  return JSON.parse(text);
}
