import { isJsonObject } from '@toolyard/core';
import { exactNumber, stringifyJson } from '@toolyard/core/json';
import { invalidArguments } from '../errors.js';
import type { Style } from '../operations/operation.js';

/** A value is given by its holder and key, since that is where the digits of a long number are kept. */
export type Slot = readonly [holder: object, key: string | number];
/** A name as it is, and its value percent-encoded. */
export type Pair = readonly [name: string, encoded: string];
type Encode = (text: string) => string;

const DELIMITERS: Readonly<Record<string, string>> = {
  spaceDelimited: '%20',
  pipeDelimited: '%7C',
};
/** The reserved characters that cannot end a value in a query or be taken for a space. */
const HARMLESS_RESERVED = /%(3A|2F|3F|40|21|24|28|29|2A|2C)/g;

export function valueAt([holder, key]: Slot): unknown {
  return Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;
}

export function jsonAt(slot: Slot): string {
  return exactNumber(...slot) ?? stringifyJson(valueAt(slot)) ?? 'null';
}

/** A string as it is, and anything else as JSON. */
export function textAt(slot: Slot): string {
  const value = valueAt(slot);
  return typeof value === 'string' ? value : jsonAt(slot);
}

/** The items of an array or the members of an object, but for those that have no value. */
export function slotsOf(value: object): Slot[] {
  return Object.keys(value)
    .map((key): Slot => [value, key])
    .filter((slot) => valueAt(slot) != null);
}

/** Leaves only the unreserved characters of RFC 3986 as they are. */
export function percentEncode(text: string): string {
  if (/\p{Surrogate}/u.test(text))
    throw invalidArguments('A text has half of a Unicode character. Remove it.');
  return encodeURIComponent(text).replace(
    /[!'()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** A value in the style `simple`, `label` or `matrix`, for a path or a header. */
export function expandValue(name: string, slot: Slot, how: Style, encode: Encode): string {
  const { style, explode } = how;
  if (style === 'matrix') {
    const pairs = pairsOf(name, slot, { style: 'form', explode, allowReserved: false });
    return pairs.map(([key, text]) => `;${encode(key)}${text && '='}${text}`).join('');
  }
  const pieces = piecesOf(slot, explode, encode);
  return style === 'label' ? `.${pieces.join(explode ? '.' : ',')}` : pieces.join(',');
}

/** A value in one of the styles of a query, which also serve cookies and forms. */
export function pairsOf(
  name: string,
  slot: Slot,
  { style, explode, allowReserved }: Style,
): Pair[] {
  const encode = allowReserved ? keepingReserved : percentEncode;
  const value = valueAt(slot);
  if (typeof value !== 'object' || value === null) return [[name, encode(textAt(slot))]];
  if (style === 'deepObject') {
    const how = { style, explode, allowReserved };
    return slotsOf(value).flatMap((inner) => pairsOf(`${name}[${inner[1]}]`, inner, how));
  }
  if (!explode) return [[name, piecesOf(slot, false, encode).join(DELIMITERS[style] ?? ',')]];
  return slotsOf(value).flatMap((inner): Pair[] =>
    Array.isArray(value)
      ? [[name, encode(textAt(inner))]]
      : itemsOf(inner).map((item) => [String(inner[1]), encode(textAt(item))]),
  );
}

/** Each item of an array, or else the value itself. */
export function itemsOf(slot: Slot): Slot[] {
  const value = valueAt(slot);
  return Array.isArray(value) ? slotsOf(value) : [slot];
}

export function joinPairs(pairs: readonly Pair[], separator: string): string {
  return pairs.map(([name, encoded]) => `${percentEncode(name)}=${encoded}`).join(separator);
}

function piecesOf(slot: Slot, explode: boolean, encode: Encode): string[] {
  const value = valueAt(slot);
  if (!isJsonObject(value)) return itemsOf(slot).map((item) => encode(textAt(item)));
  const members = slotsOf(value).map((member) => [String(member[1]), textAt(member)].map(encode));
  return explode ? members.map((member) => member.join('=')) : members.flat();
}

function keepingReserved(text: string): string {
  return percentEncode(text)
    .replace(HARMLESS_RESERVED, decodeURIComponent)
    .replace(/%25(?=[\da-f]{2})/gi, '%');
}
