import { isJsonObject, messageOf, type ToolResult } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';

/** What a function returned, as a result: text, nothing, a result already, or structured data. */
export function resultOf(value: unknown): ToolResult {
  if (typeof value === 'string') return { content: [{ type: 'text', text: value }] };
  if (value === undefined) return { content: [] };
  return isToolResult(value) ? value : structuredResult(value);
}

/** A JSON value as text and, for an object, as `structuredContent`. */
export function structuredResult(value: unknown): ToolResult {
  const text = stringifyJson(value);
  if (text === undefined) throw new TypeError(`The tool returned a ${typeof value}, not JSON.`);
  const content = [{ type: 'text', text }];
  // The copy keeps callers from reaching the tool's own state, and is what a wire would carry.
  const copy: unknown = parseJson(text);
  return isJsonObject(copy) ? { content, structuredContent: copy } : { content };
}

/** What a function threw, as the result of a tool that ran and failed. */
export function failureOf(thrown: unknown): ToolResult {
  return { content: [{ type: 'text', text: messageOf(thrown) }], isError: true };
}

/** Whether a value has the shape of a result already. */
export function isToolResult(value: unknown): value is ToolResult {
  return (
    isJsonObject(value) &&
    Array.isArray(value.content) &&
    value.content.every((part) => isJsonObject(part) && typeof part.type === 'string')
  );
}
