import type { JsonObject } from '@toolyard/core';

/** The headers of streamable HTTP, in lower case, and the prefix of those that `x-mcp-header` names. */
export const HEADER = {
  sessionId: 'mcp-session-id',
  protocolVersion: 'mcp-protocol-version',
  method: 'mcp-method',
  name: 'mcp-name',
  paramPrefix: 'Mcp-Param-',
} as const;

const PLAIN_VALUE = /^[!-~]([\t -~]*[!-~])?$/;
const ENCODED_VALUE = /^=\?base64\?(.*)\?=$/;

/** The parameter that a request repeats in `Mcp-Name`, if its method has one. */
export function routingNameOf(method: string, params: JsonObject | undefined): unknown {
  if (method === 'tools/call' || method === 'prompts/get') return params?.name;
  if (/^tasks\/(get|update|cancel)$/.test(method)) return params?.taskId;
  return method === 'resources/read' ? params?.uri : undefined;
}

/** A text as the value of `Mcp-Name` or `Mcp-Param-*`: in base64, unless a header can hold it as it is. */
export function encodeHeaderValue(text: string): string {
  if (PLAIN_VALUE.test(text) && !ENCODED_VALUE.test(text)) return text;
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return `=?base64?${btoa(bytes.join(''))}?=`;
}

/** The text of such a value, or `undefined` if its base64 is not in the canonical form. */
export function decodeHeaderValue(value: string): string | undefined {
  const base64 = ENCODED_VALUE.exec(value)?.[1];
  if (base64 === undefined) return value;
  let binary: string;
  try {
    binary = atob(base64);
  } catch {
    return undefined; // It is not base64 at all.
  }
  if (btoa(binary) !== base64) return undefined;
  const bytes = Uint8Array.from(binary, (char) => char.charCodeAt(0));
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}
