import type { IncomingMessage } from 'node:http';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { HEADER_MISMATCH } from '../protocol/rpc-error.js';
import { HttpError } from './http-error.js';

const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);

export function headerOf({ headers }: IncomingMessage, name: string): string | undefined {
  return headers[name.toLowerCase()]?.toString();
}

/** On 2026-07-28 headers repeat parts of the body. A proxy may have acted on them, so they must agree. */
export function checkStandardHeaders(
  request: IncomingMessage,
  method: string,
  params: JsonObject,
): void {
  if (headerOf(request, 'MCP-Protocol-Version') === undefined)
    throw mismatch('MCP-Protocol-Version');
  expectHeader(request, 'Mcp-Method', method);
  const member = NAMED_BY.get(method);
  if (member) expectHeader(request, 'Mcp-Name', params[member]);
}

/** The same for the arguments that a tool's schema marks with `x-mcp-header`. */
export function checkParamHeaders(request: IncomingMessage, schema: unknown, args: unknown): void {
  if (!isJsonObject(schema) || !isJsonObject(schema.properties) || !isJsonObject(args)) return;
  for (const [name, property] of Object.entries(schema.properties)) {
    const mark = isJsonObject(property) ? property['x-mcp-header'] : undefined;
    if (typeof mark === 'string') expectHeader(request, `Mcp-Param-${mark}`, args[name]);
    else checkParamHeaders(request, property, args[name]);
  }
}

function expectHeader(request: IncomingMessage, name: string, value: unknown): void {
  if (!['string', 'number', 'boolean'].includes(typeof value)) return;
  const given = decode(headerOf(request, name));
  const agrees =
    typeof value === 'number' ? Boolean(given) && Number(given) === value : given === `${value}`;
  if (!agrees) throw mismatch(name);
}

function decode(header: string | undefined): string | undefined {
  const base64 = /^=\?base64\?(.*)\?=$/.exec(header ?? '')?.[1];
  if (base64 === undefined) return header;
  const bytes = Buffer.from(base64, 'base64');
  return bytes.toString('base64') === base64 ? bytes.toString() : undefined;
}

function mismatch(name: string): HttpError {
  return new HttpError(400, `The header ${name} is missing, or does not agree with the body.`, {
    code: HEADER_MISMATCH,
  });
}
