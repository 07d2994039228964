import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/client';
import { isJsonObject } from '@toolyard/core';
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

/** Whether a message expects an answer. */
export function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return 'method' in message && 'id' in message;
}
