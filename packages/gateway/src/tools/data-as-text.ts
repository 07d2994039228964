import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import { textAt } from '../repair/rules.js';

/** A text of this length is not written a second time, where it only fills a model's context. */
const LONG_CHARS = 200;

/** The parts of a result, and its `structuredContent` as one more unless they already say it. */
export function withDataAsText(result: JsonObject): unknown[] {
  const parts = [result.content].flat();
  const data = result.structuredContent;
  if (data == null) return parts;
  const texts = textsOf(result);
  const values = texts.map((text) => jsonIn(text) ?? text);
  // Servers wrap what is no object in one, as `{ result }`, and give each item of a list its own part.
  const isWrapped = isJsonObject(data) && /^(result|content)$/.test(Object.keys(data).join());
  const meant = isWrapped ? [data, ...Object.values(data)] : [data];
  const said = texts.length > 0 ? [...texts, ...values, texts, values] : [];
  if (said.some((one) => meant.some((value) => isDeepStrictEqual(one, value)))) return parts;
  if (typeof data !== 'object')
    return [...parts, { type: 'text', text: textAt(result, 'structuredContent') }];
  const shown = new Set(parts.filter(isJsonObject).flatMap(payloadsOf));
  const text = stringifyJson(data, (_key, value) =>
    typeof value === 'string' && value.length >= LONG_CHARS && shown.has(value)
      ? '(given above)'
      : value,
  );
  return [...parts, { type: 'text', text }];
}

function payloadsOf({ text, data, resource }: JsonObject): unknown[] {
  return isJsonObject(resource) ? [resource.text, resource.blob] : [text, data];
}

export function textsOf({ content }: JsonObject): string[] {
  return [content]
    .flat()
    .flatMap((part) => (isJsonObject(part) && part.type === 'text' ? String(part.text) : []));
}

export function jsonIn(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    // Most text is not JSON.
    return undefined;
  }
}
