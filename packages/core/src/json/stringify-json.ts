import type { JsonObject } from '../contract/index.js';
import { copyDigits, digitsAt, mayHoldDigits } from './exact-number.js';
import { Joiner } from './joiner.js';

/**
 * `JSON.stringify` that writes each number with the digits that `parseJson` read or `setExactNumber`
 * gave it. The replacer and the indent, in spaces, work as they do there.
 */
export function stringifyJson(
  value: unknown,
  replacer?: ((this: unknown, key: string, value: unknown) => unknown) | null,
  indent = 0,
): string {
  if (!mayHoldDigits(value))
    return JSON.stringify(value, replacer ?? undefined, indent || undefined);
  // Node 20 has no JSON.rawJSON, so objects and arrays are written here.
  const step = ' '.repeat(indent);
  const open = new Set<object>();

  function writeMember(holder: object, key: string | number, margin: string): string | undefined {
    const given = afterToJson((holder as JsonObject)[key], key);
    const member = replacer ? replacer.call(holder, `${key}`, given) : given;
    if (typeof member === 'number') return digitsAt(holder, key, member) ?? JSON.stringify(member);
    if (!hasMembers(member)) return JSON.stringify(member);
    // A replacer may give a copy, for example with its keys sorted.
    if (member !== given) copyDigits(given, member);
    if (open.has(member)) throw new TypeError('Converting circular structure to JSON');
    open.add(member);
    const inner = margin + step;
    const parts = new Joiner(`,${inner}`);
    const isArray = Array.isArray(member);
    for (const name of isArray ? member.keys() : Object.keys(member)) {
      const text = writeMember(member, name, inner);
      if (isArray) parts.add(text ?? 'null');
      else if (text) parts.add(`${JSON.stringify(name)}:${step && ' '}${text}`);
    }
    open.delete(member);
    const body = parts.count > 0 ? inner + parts.text() + margin : '';
    return isArray ? `[${body}]` : `{${body}}`;
  }

  return writeMember({ '': value }, '', step && '\n') as string;
}

function afterToJson(value: unknown, key: string | number): unknown {
  const toJson = typeof value === 'object' && (value as JsonObject | null)?.toJSON;
  return typeof toJson === 'function' ? toJson.call(value, `${key}`) : value;
}

/** False for what is written as one token: also `new String('a')`, and a newer engine's raw JSON. */
function hasMembers(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  if (value instanceof String || value instanceof Number || value instanceof Boolean) return false;
  return !(JSON as { isRawJSON?(value: unknown): boolean }).isRawJSON?.(value);
}
