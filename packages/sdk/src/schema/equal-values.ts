import { isJsonObject } from '@toolyard/core';
import { exactNumber } from '@toolyard/core/json';

type Reader = (holder: object, key: string | number) => unknown;

/** The places of two equal items, in linear time. Of several pairs it is the last. */
export function findDuplicate(items: readonly unknown[]): [number, number] | undefined {
  if (items.length < 2) return undefined;
  // Two tables, because a string may spell an object.
  const [scalars, composites] = [new Map<unknown, number>(), new Map<unknown, number>()];
  let found: [number, number] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = exactly(items, index);
    const seen = isComposite(item) ? composites : scalars;
    const key = isComposite(item) ? textOf(item, exactly) : item;
    const earlier = seen.get(key);
    if (earlier !== undefined) found = [earlier, index];
    seen.set(key, index);
  }
  return found;
}

/** Tells whether a value equals one of the choices, however many they are. */
export function amongChoices(choices: readonly unknown[]): (value: unknown) => boolean {
  // Numbers are compared as rounded, since a schema may have lost its digits on the way.
  const text = (value: unknown) => textOf(value, Reflect.get);
  const scalars = new Set(choices.filter((choice) => !isComposite(choice)));
  const composites = new Set(choices.filter(isComposite).map(text));
  return (value) =>
    isComposite(value) ? composites.size > 0 && composites.has(text(value)) : scalars.has(value);
}

/** A member, with a long integer as it was written, so that ids which round alike stay apart. */
function exactly(holder: object, key: string | number): unknown {
  const value: unknown = Reflect.get(holder, key);
  if (typeof value !== 'number' || !Number.isInteger(value) || Number.isSafeInteger(value))
    return value;
  const digits = exactNumber(holder, key) ?? '';
  return BigInt(/^-?\d+$/.test(digits) ? digits : value);
}

function isComposite(value: unknown): boolean {
  return typeof value === 'object' && value !== null;
}

/** The same text for equal values, whatever the order of their members. */
function textOf(value: unknown, read: Reader): string {
  if (Array.isArray(value))
    return `[${value.map((_, index) => textOf(read(value, index), read)).join()}]`;
  if (typeof value === 'string') return `"${value.length}:${value}`;
  if (value instanceof Date) return textOf(value.toJSON(), read);
  if (!isJsonObject(value)) return String(value);
  let text = '{';
  for (const key of Object.keys(value).sort())
    text += `${key.length}:${key}${textOf(read(value, key), read)},`;
  return `${text}}`;
}
