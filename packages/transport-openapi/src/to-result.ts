import { isUtf8 } from 'node:buffer';
import type { Content, ToolResult } from '@toolyard/core';
import { parseJson, stringifyJson } from '@toolyard/core/json';
import type { Redactor } from '@toolyard/core/secrets';
import { decodeText } from '@toolyard/sdk/text';
import { essenceOf, isJsonType, isTextType } from './media-types.js';
import type { Answer } from './request/send.js';

/** The headers without which a caller could not take its next step. */
const TELLING = ['location', 'link', 'retry-after', 'allow'];

interface ReadBody {
  part: Content;
  data?: unknown;
}

/** Turns a response into a result, with these secrets masked. The body is not held to any schema. */
export function toResult(answer: Answer, method: string, secrets: Redactor): ToolResult {
  const { ok, status, statusText, headers, note } = answer;
  const { part, data } = readBody(answer, secrets) ?? {};
  const shown = [...headers].filter(([name]) =>
    method === 'HEAD' ? name !== 'set-cookie' : TELLING.includes(name),
  );
  const lines = [`HTTP ${status} ${statusText}`.trim(), ...shown.map((pair) => pair.join(': '))];
  const head = { type: 'text', text: secrets.text([...lines, note ?? ''].join('\n').trim()) };
  const structured = typeof data === 'object' && data !== null && { structuredContent: data };
  if (ok) {
    const content = part ? [part, ...(shown.length > 0 ? [head] : [])] : [head];
    return { content, ...structured };
  }
  if (part?.type === 'text') head.text += `\n\n${part.text}`;
  const content = part && part.type !== 'text' ? [head, part] : [head];
  return { content, ...structured, isError: true };
}

function readBody({ bytes, headers, url }: Answer, secrets: Redactor): ReadBody | undefined {
  if (bytes.length === 0) return undefined;
  const contentType = headers.get('content-type') ?? '';
  const mimeType = essenceOf(contentType) || 'application/octet-stream';
  const kind = /^(image|audio)\//.exec(mimeType)?.[1];
  // Many servers give text a type of their own, or none.
  const looksLikeText = () => !kind && !/pdf/.test(mimeType) && isUtf8(bytes) && !bytes.includes(0);
  if (isTextType(mimeType) || looksLikeText())
    return readText(decode(bytes, contentType), mimeType, secrets);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const raw = buffer.toString('latin1');
  if (secrets.text(raw) !== raw)
    return { part: { type: 'text', text: 'The body is left out, since it holds a credential.' } };
  const data = buffer.toString('base64');
  if (kind) return { part: { type: kind, data, mimeType } };
  const uri = secrets.text(url.origin + url.pathname);
  return { part: { type: 'resource', resource: { uri, mimeType, blob: data } } };
}

function decode(bytes: Uint8Array, contentType: string): string {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
  try {
    if (charset && !/^utf-?8$/i.test(charset)) return new TextDecoder(charset).decode(bytes);
  } catch {
    // A charset that is not known is as good as none.
  }
  return decodeText(bytes, { fallback: charset ? undefined : 'windows-1252' }).text;
}

function readText(written: string, mimeType: string, secrets: Redactor): ReadBody {
  const mayBeJson = isJsonType(mimeType) || /^\s*[[{]/.test(written);
  const data = mayBeJson ? parsed(written) : undefined;
  const text = secrets.text(written);
  if (data === undefined) return { part: { type: 'text', text } };
  // JSON can spell a secret with escapes, and masking its text could break it.
  if (text === written && !secrets.appearsIn([data])) return { part: { type: 'text', text }, data };
  const masked = secrets.text(stringifyJson(data) ?? '');
  return { part: { type: 'text', text: masked }, data: parsed(masked) };
}

/** JSON that is broken, or nested too deep to be written again, is passed on as text. */
function parsed(text: string): unknown {
  try {
    const data = parseJson(text);
    JSON.stringify(data);
    return data;
  } catch {
    return undefined;
  }
}
