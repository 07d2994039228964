import type { JsonObject, ToolResult } from '@toolyard/core';
import { exactNumber, stringifyJson } from '@toolyard/core/json';
import { printable } from './output.js';

/** A result as text. A pipe gets the tool's text as it is; a terminal gets it without controls. */
export function renderResult(result: ToolResult): string {
  const { content, structuredContent } = result;
  const parts = content.map(renderPart);
  if (parts.length === 0 && structuredContent !== undefined)
    parts.push(
      exactNumber(result, 'structuredContent') ?? stringifyJson(structuredContent, null, 2),
    );
  return forStdout(parts.join('\n'));
}

export function forStdout(text: string): string {
  return process.stdout.isTTY ? printable(text) : text;
}

/** A part's text, or else what it is in brackets. */
export function renderPart(part: JsonObject): string {
  const source: JsonObject =
    typeof part.resource === 'object' ? Object(part.resource ?? part) : part;
  if (typeof source.text === 'string') return source.text;
  const base64 = source.data ?? source.blob;
  const size =
    typeof base64 === 'string'
      ? `${Buffer.byteLength(base64, 'base64')} bytes, which --json gives`
      : undefined;
  return `[${[part.type, source.uri, source.mimeType, size].filter(Boolean).join(', ')}]`;
}
