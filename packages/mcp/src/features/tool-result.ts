import { type Content, isJsonObject, type JsonObject, type ToolResult } from '@toolyard/core';
import { keepExactNumbers, stringifyJson } from '@toolyard/core/json';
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
  const parts = Array.isArray(given) ? given.filter((part) => part !== null).map(typed) : undefined;
  if (parts?.every(isContent)) return parts;
  throw malformed('tools/call', 'has a `content` that is not a list of parts with a `type`');
}

function typed(part: unknown): unknown {
  if (typeof part === 'string') return { type: 'text', text: part };
  const isText = isJsonObject(part) && part.type === undefined && typeof part.text === 'string';
  return isText ? keepExactNumbers(part, { type: 'text', ...part }) : part;
}

function isContent(part: unknown): part is Content {
  return isJsonObject(part) && typeof part.type === 'string';
}
