import { type Content, isJsonObject, type ToolResult } from '@toolyard/core';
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
  const text = parts.join('\n');
  return process.stdout.isTTY ? printable(text) : text;
}

function renderPart(part: Content): string {
  const source = isJsonObject(part.resource) ? part.resource : part;
  if (typeof source.text === 'string') return source.text;
  const base64 = source.data ?? source.blob;
  const size =
    typeof base64 === 'string'
      ? `${Buffer.byteLength(base64, 'base64')} bytes, which --json gives`
      : undefined;
  return `[${[part.type, source.uri, source.mimeType, size].filter(Boolean).join(', ')}]`;
}
