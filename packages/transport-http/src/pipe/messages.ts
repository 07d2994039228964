import type { JSONRPCMessage, JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client';
import { isJsonObject } from '@toolyard/core';
import { encodeHeaderValue, HEADER, META, routingNameOf } from '@toolyard/mcp/protocol';

/** Whether a message on a request's own stream answers it, as an error without an id does. */
export function answers(
  message: JSONRPCMessage,
  request: JSONRPCRequest,
): message is JSONRPCResponse {
  return !('method' in message) && (message.id ?? request.id) === request.id;
}

/** The revision that a message names for itself, as it does from 2026-07-28 on. */
export function revisionOf(message: JSONRPCMessage): string | undefined {
  if (!('method' in message)) return undefined;
  const meta: unknown = message.params?._meta;
  const revision = isJsonObject(meta) ? meta[META.protocolVersion] : undefined;
  return typeof revision === 'string' ? revision : undefined;
}

/** Adds the headers in which such a message repeats itself, for gateways that read no bodies. */
export function addRoutingHeaders(headers: Record<string, string>, message: JSONRPCMessage): void {
  const revision = revisionOf(message);
  if (revision === undefined || !('method' in message)) return;
  headers[HEADER.protocolVersion] = revision;
  headers[HEADER.method] = message.method;
  const name = routingNameOf(message.method, message.params);
  if (typeof name === 'string') headers[HEADER.name] = encodeHeaderValue(name);
}
