import { type Content, isJsonObject, type JsonObject, type ToolResult } from '@toolyard/core';
import { exactNumber, keepExactNumbers, stringifyJson } from '@toolyard/core/json';
import { malformed } from '../session/rpc-error.js';

/** A server's answer to `tools/call` in MCP's shape. `mayBeNull` keeps a null `structuredContent`. */
export function toolResult(answer: JsonObject, mayBeNull: boolean): ToolResult {
  if (isSound(answer) && (mayBeNull || answer.structuredContent !== null)) return answer;
  const result = keepExactNumbers(answer, { ...answer });
  if (result.structuredContent === null && !mayBeNull) delete result.structuredContent;
  // A failure must not pass for a success because of how it was spelled.
  const failed = result.isError ?? result.is_error;
  if (failed !== undefined) result.isError = Boolean(failed) && !/^(false|0)$/i.test(`${failed}`);
  return Object.assign(result, { content: partsOf(result.content ?? earlyContent(result)) });
}

function isSound(result: JsonObject): result is ToolResult {
  const { content, isError, is_error } = result;
  const isFlagSound = isError === undefined ? is_error === undefined : typeof isError === 'boolean';
  return isFlagSound && Array.isArray(content) && content.every(isContent);
}

/** Before 2024-11-05 a result was any value, under `toolResult`. */
function earlyContent({ toolResult: value }: JsonObject): unknown {
  if (value === undefined) return [];
  if (isJsonObject(value) && Array.isArray(value.content)) return value.content;
  return [typeof value === 'string' ? value : stringifyJson(value)];
}

function partsOf(content: unknown): Content[] {
  const given: unknown = isJsonObject(content) ? [content] : content;
  if (!Array.isArray(given))
    throw malformed('tools/call', 'has a `content` that is not a list of parts with a `type`');
  return given.flatMap((part, index) => (part === null ? [] : typed(part, given, index)));
}

/** What has no type is kept as text, so that it does not cost the caller the other parts. */
function typed(part: unknown, parts: unknown[], index: number): Content {
  if (isContent(part)) return part;
  if (typeof part === 'string') return { type: 'text', text: part };
  if (isJsonObject(part) && typeof part.text === 'string')
    return keepExactNumbers(part, { ...part, type: 'text' });
  return { type: 'text', text: exactNumber(parts, index) ?? stringifyJson(part) };
}

function isContent(part: unknown): part is Content {
  return isJsonObject(part) && typeof part.type === 'string';
}
