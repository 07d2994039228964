import type { Content, ToolResult } from '../contract/tool.js';
import { isJsonObject } from '../json-object.js';

/** Keeps only the named fields of `structuredContent`, and of any text that merely repeats it. */
export function trimResult(result: ToolResult, fields: readonly string[]): ToolResult {
  const whole = result.structuredContent;
  if (result.isError || typeof whole !== 'object' || whole === null || fields.length === 0)
    return result;
  const structuredContent = pick(whole, fields);
  const repeats = ({ type, text }: Content): boolean =>
    type === 'text' &&
    typeof text === 'string' &&
    squeezed(text) === squeezed(JSON.stringify(whole));
  const content = result.content.map((part) =>
    repeats(part) ? { ...part, text: JSON.stringify(structuredContent) } : part,
  );
  return { ...result, content, structuredContent };
}

function pick(value: unknown, fields: readonly string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => pick(item, fields));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => {
      if (fields.includes(key)) return [[key, member]];
      const inner = fields
        .filter((field) => field.startsWith(`${key}.`))
        .map((field) => field.slice(key.length + 1));
      return inner.length > 0 && typeof member === 'object' ? [[key, pick(member, inner)]] : [];
    }),
  );
}

/** Servers indent their JSON in many ways. */
function squeezed(json: string): string {
  return json.replace(/\s+/g, '');
}
