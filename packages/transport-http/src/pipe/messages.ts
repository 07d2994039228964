import type { JSONRPCMessage, JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client';
import { isJsonObject } from '@toolyard/core';
import { encodeHeaderValue, HEADER, META, routingNameOf } from '@toolyard/mcp/protocol';
import { decodeMessage } from '@toolyard/sdk/jsonrpc';

/** The messages of a body or an event; none if it is not JSON-RPC. The client checks the rest. */
export function parseMessages(
  text: string,
  onInexact?: (problem: string) => void,
): JSONRPCMessage[] {
  return [decodeMessage(text, onInexact)].flat().filter(isMessage);
}

function isMessage(value: unknown): value is JSONRPCMessage {
  if (!isJsonObject(value)) return false;
  if (typeof value.method === 'string' || 'result' in value) return true;
  const { error } = value;
  return isJsonObject(error) && typeof error.code === 'number' && typeof error.message === 'string';
}

export function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return 'method' in message && 'id' in message;
}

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

/** The headers in which such a message repeats itself, for gateways that read no bodies. */
export function routingHeaders(message: JSONRPCMessage): Record<string, string> {
  const revision = revisionOf(message);
  if (revision === undefined || !('method' in message)) return {};
  const name = routingNameOf(message.method, message.params);
  return {
    [HEADER.protocolVersion]: revision,
    [HEADER.method]: message.method,
    ...(typeof name === 'string' && { [HEADER.name]: encodeHeaderValue(name) }),
  };
}
