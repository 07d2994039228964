import { isJsonObject } from '@toolyard/core';
import { exactNumber, parseJson, setExactNumber } from '@toolyard/core/json';
import type { Converted } from './conversion.js';

/** A member of an object or array. */
type Place = [holder: object, key: string | number];

/** Gives a restored number the digits that the model wrote, as a number or inside JSON text. */
export function restoreDigits(
  [given, shown]: Place,
  [restored, key]: Place,
  schema: unknown,
): void {
  if (typeof Reflect.get(restored, key) !== 'number') return;
  const written: unknown = Reflect.get(given, shown);
  const digits =
    typeof written === 'string'
      ? exactNumber(parseJson(`[${written}]`), 0)
      : exactNumber(given, shown);
  if (digits === undefined) return;
  // Some models write 5.0 for every number, which a server in Go or Rust takes for no integer.
  setExactNumber(restored, key, wantsInteger(schema) ? digits.replace(/\.0+$/, '') : digits);
}

/** The same for each item of an array. */
export function restoreItems(items: unknown, convertedAt: (index: number) => Converted): unknown {
  if (!Array.isArray(items)) return items;
  const restored = items.map((item, index) => convertedAt(index).restore(item));
  for (const index of items.keys())
    restoreDigits([items, index], [restored, index], convertedAt(index).schema);
  return restored;
}

function wantsInteger(schema: unknown): boolean {
  if (!isJsonObject(schema)) return false;
  const branches = Array.isArray(schema.anyOf) ? schema.anyOf : [];
  const types = [schema, ...branches].flatMap((part) => (isJsonObject(part) ? part.type : []));
  return types.includes('integer') && !types.includes('number');
}
