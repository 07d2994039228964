import { isJsonObject, type JsonObject } from '@toolyard/core';
import { copyExactNumber, keepExactNumbers, parseJson, stringifyJson } from '@toolyard/core/json';
import { MODERN_REVISION } from '@toolyard/mcp/protocol';
import { structuredText } from '@toolyard/sdk';
import type { Note } from '../repair/repair-log.js';
import { changed, textAt } from '../repair/rules.js';
import type { OutputSchema } from './output-schemas.js';
import { STRUCTURED_SINCE } from './wire-tool.js';

/** A result for a client that has no output schema to hold it to. */
export function withoutSchema(result: JsonObject, revision: string): JsonObject {
  const data = result.structuredContent;
  if (data === undefined || revision === MODERN_REVISION) return result;
  if (data === null) return changed(result, { structuredContent: undefined });
  const isRead = revision >= STRUCTURED_SINCE;
  if (isRead && isJsonObject(data)) return result;
  const content = isRead && textsOf(result).length > 0 ? result.content : withDataAsText(result);
  // Before 2026-07-28 it had to be an object.
  const structuredContent = isJsonObject(data)
    ? data
    : copyExactNumber(result, 'structuredContent', { result: data }, 'result');
  return changed(result, { content, structuredContent });
}

/** A stock client throws away a result that breaks the output schema, unless it is an error with no data. */
export function fittedTo(
  output: OutputSchema,
  result: JsonObject,
  revision: string,
  note: Note,
): JsonObject {
  const { structuredContent: data, isError, _meta } = result;
  const problemWith = (value: unknown) => output.problemWith(value, revision === MODERN_REVISION);
  const problem = data === undefined ? 'it has no structured content' : problemWith(data);
  if (problem === undefined || (isError && data === undefined)) return result;
  const isCut = isJsonObject(_meta) && _meta['toolyard/truncated'] !== undefined;
  if (isError || isCut) {
    // The budget has said what it cut, and more text would exceed it.
    const content = isCut && textsOf(result).length > 0 ? result.content : withDataAsText(result);
    return changed(result, { content, structuredContent: undefined, isError: true });
  }
  const reading = readingsOf(result, output.schema).find((one) => problemWith(one) === undefined);
  if (reading !== undefined) {
    note('its structured content is read from JSON text, or freed of nulls, to fit its schema');
    const content = textsOf(result).length > 0 ? result.content : withDataAsText(result);
    return changed(result, { content, structuredContent: reading });
  }
  note('it did not fit the output schema, and is sent as text with "isError"');
  const text = `The tool ran and reported no failure, so do not repeat the call. Its result is marked as an error only because it does not fit the tool's output schema: ${problem}.`;
  const content = [...withDataAsText(result), { type: 'text', text }];
  return changed(result, { content, structuredContent: undefined, isError: true });
}

/** Other forms of the same data, none of which adds anything to it. */
function readingsOf(result: JsonObject, schema: JsonObject): object[] {
  const data = result.structuredContent;
  const given = data == null ? textsOf(result) : [textAt(result, 'structuredContent')];
  // Of several texts, any one would be only a part of the answer.
  const value = given.length === 1 ? jsonIn(given[0] ?? '') : undefined;
  if (typeof value !== 'object' || value === null) return [];
  const required = requiredNames(schema);
  const lean = stringifyJson(value, function (key, member) {
    return member === null && !Array.isArray(this) && !required.has(key) ? undefined : member;
  });
  return [value, Object(parseJson(lean))];
}

function requiredNames(schema: JsonObject): Set<unknown> {
  const names = new Set<unknown>();
  JSON.stringify(schema, (key, value: unknown) => {
    if (key === 'required' && Array.isArray(value)) for (const name of value) names.add(name);
    return value;
  });
  return names;
}

/** The parts of a result, and its `structuredContent` as one more unless they already say it. */
function withDataAsText(result: JsonObject): JsonObject[] {
  const content = partsOf(result);
  const data = result.structuredContent;
  const said = data != null && structuredText(keepExactNumbers(result, { ...result, content }));
  // The client gets the parts apart, so it can tell the items of a list where a joined text would not.
  if (!said || (said.replaces && isFlatList(jsonIn(said.json)))) return content;
  return [...content, { type: 'text', text: typeof data === 'string' ? data : said.json }];
}

function isFlatList(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => item !== null && !Array.isArray(item));
}

function partsOf({ content }: JsonObject): JsonObject[] {
  return [content].flat().filter(isJsonObject);
}

function textsOf(result: JsonObject): string[] {
  return partsOf(result).flatMap(({ type, text }) => (type === 'text' ? String(text) : []));
}

function jsonIn(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    // Most text is not JSON.
    return undefined;
  }
}
