import { isJsonObject, type ToolResult } from '@toolyard/core';
import { exactNumber, parseJson, stringifyJson } from '@toolyard/core/json';

/** A member of an object or array. Its holder knows a number's digits. */
type Place = readonly [holder: object, key: string | number];

/** Keys that wrap a value and say nothing about it. */
const WRAPPERS = /^(results?|content|text|output|value|data|message|response)$/;
/** A number of no more characters than this is told apart by its value. */
const SAFE_DIGITS = 15;

/**
 * What a model needs of `structuredContent` beside the text parts: nothing if they say the same,
 * and otherwise its JSON. That `replaces` the texts when they only repeat it, less exactly.
 */
export function structuredText(
  result: ToolResult,
  texts: readonly string[],
): { json: string; replaces: boolean } | undefined {
  const structured = result.structuredContent;
  if (structured === undefined || (structured === null && texts.length > 0)) return undefined;
  const whole: Place = [result, 'structuredContent'];
  const json = exactNumber(...whole) ?? stringifyJson(structured);
  if (texts.some((text) => says(text, whole) || quotes(text, whole, json))) return undefined;

  const [key, ...others] = isJsonObject(structured) ? Object.keys(structured) : [];
  const wraps = isJsonObject(structured) && key !== undefined && others.length === 0;
  const inner: Place = wraps ? [structured, key] : whole;
  const keySaysMore = wraps && !WRAPPERS.test(key);
  const repeated = wraps && texts.some((text) => says(text, inner));
  if (repeated) return keySaysMore ? { json, replaces: texts.length === 1 } : undefined;

  // Python's `mcp` sends each item of a list as a part, flattens lists in it, and skips None.
  const list = at(inner);
  const items = Array.isArray(list) ? itemsOf(list) : [];
  const listed =
    Array.isArray(list) &&
    items.length > 0 &&
    items.length === texts.length &&
    items.every((item, index) => says(texts[index] ?? '', item));
  if (listed && !keySaysMore && readsAsLines(list)) return undefined;
  return { json, replaces: listed };
}

const at = ([holder, key]: Place): unknown => Reflect.get(holder, key);

function itemsOf(list: unknown[]): Place[] {
  return list.flatMap((item, index): Place[] => {
    if (Array.isArray(item)) return itemsOf(item);
    return item === null ? [] : [[list, index]];
  });
}

/** Whether the items can still be told apart, and none is missing, once they are lines of a text. */
function readsAsLines(list: unknown[]): boolean {
  return list.every((item) => {
    if (typeof item !== typeof list[0] || item === null || Array.isArray(item)) return false;
    return typeof item !== 'string' || (item.trim() !== '' && !item.includes('\n'));
  });
}

/** Whether the text is the value itself, or its JSON in any layout. */
function says(text: string, place: Place): boolean {
  if (text === at(place)) return true;
  if (!/^\s*[[{"\dtfn-]/.test(text)) return false;
  let parsed: unknown;
  try {
    parsed = parseJson(`[${text}]`);
  } catch {
    // Text that is not JSON repeats no value.
    return false;
  }
  return Array.isArray(parsed) && parsed.length === 1 && isSame(place, [parsed, 0]);
}

/** Whether the text has the JSON of an object or array among other words. */
function quotes(text: string, place: Place, json: string): boolean {
  if (!/^[[{]/.test(json)) return false;
  const span = text.slice(text.indexOf(json.charAt(0)), text.lastIndexOf(json.slice(-1)) + 1);
  return text.includes(json) || (span !== text && says(span, place));
}

function isSame(one: Place, other: Place): boolean {
  const [a, b] = [at(one), at(other)];
  if (typeof a === 'number' && a === b) {
    const digits = [one, other].map((place) => exactNumber(...place)?.replace(/\.0+$/, '') ?? '');
    return digits[0] === digits[1] || digits.every(({ length }) => length <= SAFE_DIGITS);
  }
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const keys = Object.keys(a);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSame([a, key], [b, key]))
  );
}
