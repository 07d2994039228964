import { isJsonObject, type JsonObject } from '@toolyard/core';
import { exactNumber, parseJson, stringifyJson } from '@toolyard/core/json';

/** A member of an object or array. Its holder knows a number's digits. */
type Place = readonly [holder: object, key: string | number];

/** A number of no more characters than this is told apart by its value. */
const SAFE_DIGITS = 15;
/** Shorter base64 or text may be in the structured content by chance, and costs little. */
const REPEATED_CHARS = { data: 64, text: 200 };
const IN_PLACE_OF_COPY = '[the data of a part above]';

/** The text that says a result's structured content. */
interface StructuredText {
  json: string;
  /** Whether the text parts only repeat it, less exactly, and so may be left out. */
  replaces: boolean;
  /** Whether a long text or base64 that a part also has was left out of it. */
  shortened: boolean;
}

/**
 * What a reader of text needs of `structuredContent` beside the result's parts: nothing if they say
 * the same, and otherwise its JSON.
 */
export function structuredText(result: {
  content: readonly JsonObject[];
  structuredContent?: unknown;
}): StructuredText | undefined {
  const structured = result.structuredContent;
  if (structured === undefined) return undefined;
  const texts = result.content.flatMap(({ type, text }) =>
    type === 'text' ? String(text ?? '') : [],
  );
  if (structured === null && texts.length > 0) return undefined;
  const whole: Place = [result, 'structuredContent'];
  const json = jsonOf(whole);
  if (texts.some((text) => says(text, whole) || quotes(text, whole, json))) return undefined;

  // Many servers wrap their value in an object of one member, as FastMCP does in `{ result }`.
  const [key, ...others] = isJsonObject(structured) ? Object.keys(structured) : [];
  const wraps = isJsonObject(structured) && key !== undefined && others.length === 0;
  const inner: Place = wraps ? [structured, key] : whole;
  if (wraps && texts.some((text) => says(text, inner))) return undefined;
  // A tool that returns content parts has the parts themselves as its value.
  const value = at(inner);
  const parts = [value].flat();
  const areParts = parts.length > 0 && parts.every((part) => isJsonObject(part) && part.type);
  if (areParts && isWithin(parts, result.content)) return undefined;

  // Python's `mcp` sends each item of a list as a part, flattens lists in it, and skips None.
  const list: unknown[] = Array.isArray(value) ? value : [];
  const items = itemsOf(list);
  const listed =
    items.length > 0 &&
    items.length === texts.length &&
    items.every((item, index) => says(texts[index] ?? '', item));
  if (listed)
    return readsAsLines(list)
      ? undefined
      : { json: jsonOf(inner), replaces: true, shortened: false };
  const once = withoutCopies(structured, result.content) ?? json;
  return { json: once, replaces: false, shortened: once !== json };
}

/** A value's JSON without the long texts and base64 of the parts, if they have any. */
function withoutCopies(value: unknown, parts: readonly JsonObject[]): string | undefined {
  const isLong = (one: unknown, least: number) => typeof one === 'string' && one.length >= least;
  const shown = new Set<unknown>();
  for (const part of parts) {
    const { text, data, blob } = isJsonObject(part.resource) ? part.resource : part;
    if (isLong(text, REPEATED_CHARS.text)) shown.add(text);
    if (isLong(data ?? blob, REPEATED_CHARS.data)) shown.add(data ?? blob);
  }
  if (shown.size === 0 || typeof value === 'number') return undefined;
  return stringifyJson(value, (_key, member) => (shown.has(member) ? IN_PLACE_OF_COPY : member));
}

const at = ([holder, key]: Place): unknown => Reflect.get(holder, key);

const jsonOf = (place: Place): string => exactNumber(...place) ?? stringifyJson(at(place));

/** Whether `other` says all that `one` does, where a null member says nothing. */
function isWithin(one: unknown, other: unknown): boolean {
  if (Array.isArray(one))
    return Array.isArray(other) && one.every((item, index) => isWithin(item, other[index]));
  if (!isJsonObject(one) || !isJsonObject(other)) return one === other;
  return Object.entries(one).every(([key, value]) => value === null || isWithin(value, other[key]));
}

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
