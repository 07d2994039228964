import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/client';
import { isJsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { decodeMessage } from '@toolyard/sdk/jsonrpc';
import { fromRpcError } from '../../session/rpc-error.js';

/** The messages of a body or an event; none if it is not JSON-RPC. The client checks the rest. */
export function parseMessages(
  text: string,
  onInexact?: (problem: string) => void,
): JSONRPCMessage[] {
  const decoded = decodeMessage(text, onInexact);
  return (Array.isArray(decoded) ? decoded : [decoded]).map(inUsualForm).filter(isMessage);
}

/** The pipes tell messages apart by the members that they have, so those that are null must go. */
function inUsualForm(value: unknown): unknown {
  if (!isJsonObject(value)) return value;
  const { jsonrpc, id, method, result, error } = value;
  // Other bodies have an `error` too, such as those of OAuth.
  const isOddError = error && !result && !isError(error) && (jsonrpc === '2.0' || id != null);
  if (!isOddError && method !== null && error !== null && id !== null && result !== null)
    return value;
  const message = keepExactNumbers(value, { ...value });
  if (method === null) delete message.method;
  if (error === null) delete message.error;
  if (id === null && method) delete message.id;
  if (result === null && (method || error)) delete message.result;
  if (isOddError) {
    const { rpcCode, rpcMessage, rpcData } = fromRpcError('a request', error).details ?? {};
    message.error = keepExactNumbers(error, { code: rpcCode, message: rpcMessage, data: rpcData });
  }
  return message;
}

function isMessage(value: unknown): value is JSONRPCMessage {
  if (!isJsonObject(value)) return false;
  return typeof value.method === 'string' || 'result' in value || isError(value.error);
}

function isError(error: unknown): boolean {
  return isJsonObject(error) && typeof error.code === 'number' && typeof error.message === 'string';
}

/** Whether a message expects an answer. */
export function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return 'method' in message && 'id' in message;
}
