import type { IncomingMessage } from 'node:http';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { exactNumber } from '@toolyard/core/json';
import { decodeHeaderValue, HEADER, RPC_CODE, routingNameOf } from '@toolyard/mcp/protocol';
import { HttpError } from './http-error.js';

/** `name` is in lower case, as those of `HEADER` are. */
export function headerOf(
  { headers }: Pick<IncomingMessage, 'headers'>,
  name: string,
): string | undefined {
  return headers[name]?.toString();
}

/** On 2026-07-28 headers repeat parts of the body. A proxy may have acted on them, so they must agree. */
export function checkStandardHeaders(
  request: IncomingMessage,
  method: string,
  params: JsonObject,
): void {
  if (headerOf(request, HEADER.protocolVersion) === undefined)
    throw mismatch(HEADER.protocolVersion);
  expectHeader(request, HEADER.method, method);
  expectHeader(request, HEADER.name, routingNameOf(method, params));
}

/** The same for the arguments that a tool's schema marks with `x-mcp-header`. */
export function checkParamHeaders(request: IncomingMessage, schema: unknown, args: unknown): void {
  if (!isJsonObject(schema) || !isJsonObject(schema.properties) || !isJsonObject(args)) return;
  for (const [name, property] of Object.entries(schema.properties)) {
    const mark = isJsonObject(property) ? property['x-mcp-header'] : undefined;
    if (typeof mark === 'string')
      expectHeader(request, HEADER.paramPrefix + mark, longIntegerAt(args, name) ?? args[name]);
    else checkParamHeaders(request, property, args[name]);
  }
}

/** Compared as numbers, two different ids of 64 bits could agree. */
function longIntegerAt(args: JsonObject, name: string): string | undefined {
  return exactNumber(args, name)?.match(/^-?\d{16,}$/)?.[0];
}

function expectHeader(request: IncomingMessage, name: string, value: unknown): void {
  if (!['string', 'number', 'boolean'].includes(typeof value)) return;
  const header = headerOf(request, name.toLowerCase());
  const given = header && decodeHeaderValue(header);
  const agrees =
    typeof value === 'number' ? Boolean(given) && Number(given) === value : given === `${value}`;
  if (!agrees) throw mismatch(name);
}

function mismatch(name: string): HttpError {
  return new HttpError(400, `The header ${name} is missing, or does not agree with the body.`, {
    code: RPC_CODE.headerMismatch,
  });
}
