import type { JSONRPCMessage, JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client';
import { isJsonObject } from '@toolyard/core';

/** The messages of a body or an event; none if it is not JSON-RPC. The client checks the rest. */
export function parseMessages(text: string): JSONRPCMessage[] {
  try {
    const value: unknown = JSON.parse(text);
    return (Array.isArray(value) ? value : [value]).filter(isMessage);
  } catch (error) {
    if (error instanceof SyntaxError) return [];
    throw error;
  }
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
  const revision = isJsonObject(meta) ? meta['io.modelcontextprotocol/protocolVersion'] : undefined;
  return typeof revision === 'string' ? revision : undefined;
}

const NAMED_BY: Readonly<Record<string, string>> = {
  'tools/call': 'name',
  'prompts/get': 'name',
  'resources/read': 'uri',
};

/** The headers in which such a message repeats itself, for gateways that read no bodies. */
export function routingHeaders(message: JSONRPCMessage): Record<string, string> {
  const revision = revisionOf(message);
  if (revision === undefined || !('method' in message)) return {};
  const member = NAMED_BY[message.method];
  const name = member === undefined ? undefined : message.params?.[member];
  return {
    'mcp-protocol-version': revision,
    'mcp-method': message.method,
    ...(typeof name === 'string' && { 'mcp-name': headerValue(name) }),
  };
}

function headerValue(text: string): string {
  const isPlain = /^[\t\x20-\x7e]+$/.test(text) && text === text.trim();
  if (isPlain && !/^=\?base64\?.*\?=$/.test(text)) return text;
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return `=?base64?${btoa(bytes.join(''))}?=`;
}
