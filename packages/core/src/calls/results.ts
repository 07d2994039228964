import type { Content, ToolResult } from '../contract/index.js';
import { copyDigits } from '../json/exact-number.js';
import { stringifyJson } from '../json/stringify-json.js';
import { isJsonObject } from '../json-object.js';
import { ToolyardError } from '../toolyard-error.js';

/** What an extension answered, with `content` filled in, or a `PROTOCOL` error if it is no result. */
export function checkResult(result: ToolResult, extension: string): ToolResult {
  const content = isJsonObject(result) && (result.content ?? []);
  if (!Array.isArray(content) || !content.every(isJsonObject)) {
    const message = 'The extension answered with something that is not a tool result.';
    throw new ToolyardError('PROTOCOL', message, { extension });
  }
  return result.content ? result : copyDigits(result, { ...result, content: [] });
}

/** Keeps only the named fields of `structuredContent`, and of any text that merely repeats it. */
export function trimResult(result: ToolResult, fields: readonly string[] | undefined): ToolResult {
  if (!fields?.length) return result;
  const whole = result.structuredContent;
  if (result.isError || typeof whole !== 'object' || whole === null) return result;
  const structuredContent = pick(whole, fields);
  const repeats = ({ type, text }: Content): boolean =>
    type === 'text' &&
    typeof text === 'string' &&
    [stringifyJson(whole), JSON.stringify(whole)].some((json) => squeezed(json) === squeezed(text));
  const content = result.content.map((part) =>
    repeats(part) ? { ...part, text: stringifyJson(structuredContent) } : part,
  );
  return copyDigits(result, { ...result, content, structuredContent });
}

function pick(value: unknown, fields: readonly string[]): unknown {
  if (Array.isArray(value))
    return copyDigits(
      value,
      value.map((item) => pick(item, fields)),
    );
  if (!isJsonObject(value)) return value;
  const picked = Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => {
      if (fields.includes(key)) return [[key, member]];
      const inner = fields
        .filter((field) => field.startsWith(`${key}.`))
        .map((field) => field.slice(key.length + 1));
      return inner.length > 0 && typeof member === 'object' ? [[key, pick(member, inner)]] : [];
    }),
  );
  return copyDigits(value, picked);
}

/** Servers indent their JSON in many ways. */
function squeezed(json: string): string {
  return json.replace(/\s+/g, '');
}
