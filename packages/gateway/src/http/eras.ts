import type { IncomingMessage } from 'node:http';
import { classifyInboundRequest } from '@modelcontextprotocol/server';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { HEADER } from '@toolyard/mcp/protocol';
import { HttpError } from './http-error.js';
import { headerOf } from './routing-headers.js';
import { withShortIds } from './with-short-ids.js';

const MOST_ENVELOPES = 256;
/** Bounds the size and depth of what is remembered. Beside a larger body, the SDK's time matters less. */
const MOST_BODY_BYTES = 4096;
const PROTOCOL_META = 'io.modelcontextprotocol/';

/**
 * Tells the era of a POST, and refuses one that is malformed or at odds with its headers. The MCP SDK
 * is the judge. It is slow, so it is not asked about a plain request like one that it has accepted.
 */
export class Eras {
  readonly #accepted = new Map<string, 'legacy' | 'modern'>();

  of(request: Pick<IncomingMessage, 'headers'>, body: unknown, bytes: number): 'legacy' | 'modern' {
    const protocolVersionHeader = headerOf(request, HEADER.protocolVersion);
    const mcpMethodHeader = headerOf(request, HEADER.method);
    const envelope =
      protocolVersionHeader && bytes <= MOST_BODY_BYTES
        ? envelopeOf(body, protocolVersionHeader, mcpMethodHeader)
        : undefined;
    const known = envelope !== undefined && this.#accepted.get(envelope);
    if (known) return known;
    const route = classifyInboundRequest({
      httpMethod: 'POST',
      protocolVersionHeader,
      mcpMethodHeader,
      body: withShortIds(body),
    });
    if (route.kind === 'reject') throw new HttpError(route.httpStatus, route.message, route);
    if (envelope !== undefined) {
      if (this.#accepted.size >= MOST_ENVELOPES) this.#accepted.clear();
      this.#accepted.set(envelope, route.kind);
    }
    return route.kind;
  }
}

/** For a plain request, all that the verdict still depends on. For any other body, `undefined`. */
function envelopeOf(body: unknown, revision: string, methodHeader?: string): string | undefined {
  if (!isJsonObject(body) || Object.keys(body).length !== 4) return undefined;
  const { jsonrpc, id, method, params } = body;
  if (jsonrpc !== '2.0' || !isWholeId(id) || !isJsonObject(params)) return undefined;
  if (typeof method !== 'string' || method === 'initialize') return undefined;
  if (methodHeader !== undefined && methodHeader !== method) return undefined;
  const meta = params._meta;
  if (meta === undefined) return revision;
  if (!isJsonObject(meta) || !(meta.progressToken === undefined || isWholeId(meta.progressToken)))
    return undefined;
  const own: JsonObject = {};
  for (const key in meta) if (key.startsWith(PROTOCOL_META)) own[key] = meta[key];
  // No header has a line end. Infinity, which `1e999` is read as, would be written as null.
  const text = JSON.stringify(own);
  return text.includes('null') ? undefined : `${revision}\n${text}`;
}

/** Unlike the gateway, the SDK takes no fraction. */
function isWholeId(value: unknown): boolean {
  return typeof value === 'string' || Number.isInteger(value);
}
