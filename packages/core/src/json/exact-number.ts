import type { JsonObject } from '../contract/index.js';
import { type Digits, type DigitsTable, digitsTable, setDigits } from './digits-table.js';

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

/**
 * The number at `holder[key]` as it was written in JSON, such as `'8123456789012345677'`, or
 * `undefined` if that member is no JSON number. For a number that a program put there, it is its usual text.
 */
export function exactNumber(holder: unknown, key: string | number): string | undefined {
  const value: unknown = Object(holder)[key];
  if (typeof value !== 'number') return undefined;
  return digitsAt(Object(holder), key, value) ?? (Number.isFinite(value) ? `${value}` : undefined);
}

/**
 * Sets `holder[key]` to the nearest JavaScript number, has it written to JSON with these very digits,
 * and returns the holder. Throws a `TypeError` if the text is not a JSON number.
 */
export function setExactNumber<Holder extends object>(
  holder: Holder,
  key: string | number,
  digits: string | bigint,
): Holder {
  const text = String(digits);
  if (!JSON_NUMBER.test(text))
    throw new TypeError(`"${key}" needs a JSON number, such as 12 or -1.5e3.`);
  const value = Number(text);
  // Assignment would take the key `__proto__` for the prototype.
  Object.defineProperty(holder, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
  if (text !== String(value) || digitsOf(holder)) noteDigits(holder, key, text);
  return holder;
}

/**
 * Gives `to[toKey]` the digits of `from[key]`, if the two hold the same number, and returns `to`. This
 * is for a single member that was moved to another object or key.
 */
export function copyExactNumber<Holder extends object>(
  from: unknown,
  key: string | number,
  to: Holder,
  toKey: string | number = key,
): Holder {
  const digits = digitsAt(Object(from), key, (to as JsonObject)[toKey]);
  if (digits !== undefined && digits === exactNumber(from, key)) noteDigits(to, toKey, digits);
  return to;
}

export function digitsOf(holder: object): Digits | undefined {
  return digitsTable()?.get(holder);
}

/** The digits noted for a member, as long as it still has the value that they stand for. */
export function digitsAt(holder: object, key: string | number, value: unknown): string | undefined {
  const digits = digitsOf(holder)?.[key];
  return typeof digits === 'string' && Object.is(Number(digits), value) ? digits : undefined;
}

export function noteDigits(holder: object, key: string | number, digits: string): void {
  const known = digitsOf(holder) ?? setDigits(holder, Object.create(null));
  known[key] = digits;
}

/** Gives a shallow copy the digits of its original, and returns it. */
export function copyDigits<Copy extends object>(original: unknown, copy: Copy): Copy {
  const known = digitsOf(Object(original));
  for (const key in known) if (typeof known[key] === 'string') noteDigits(copy, key, known[key]);
  return copy;
}

/** Whether digits are noted anywhere in a value. A value that holds itself counts as having some. */
export function mayHoldDigits(value: unknown): boolean {
  const table = digitsTable();
  return table !== undefined && search(value, table, 0);
}

function search(value: unknown, table: DigitsTable, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth > 200) return true;
  if (Array.isArray(value))
    return table.get(value) !== undefined || value.some((item) => search(item, table, depth + 1));
  if (ArrayBuffer.isView(value)) return false;
  // This runs for every message, so the table is asked only about an object that has a number.
  let hasNumber = false;
  for (const key in value) {
    const member = (value as JsonObject)[key];
    if (typeof member === 'number') hasNumber = true;
    else if (typeof member === 'object' && search(member, table, depth + 1)) return true;
  }
  return hasNumber && table.get(value) !== undefined;
}
