import { isJsonObject } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import type { PipeMessage } from '@toolyard/mcp';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { decodeMessage, encodeMessage } from '@toolyard/sdk/jsonrpc';

/** Whether a message is a request, a notification or a response. */
export function isWellFormed(message: PipeMessage): boolean {
  const { id, method } = message;
  if (method === undefined) return 'result' in message || 'error' in message;
  return typeof method === 'string' && (id === undefined || isId(id));
}

/** The line that answers JSON which is none of those, so that its sender does not wait for ever. */
export function refusalOf(value: unknown): string {
  return errorLine(
    value,
    RPC_CODE.invalidRequest,
    'Invalid request: it needs "jsonrpc": "2.0", a string as "method", and a string or number as "id".',
  );
}

/** The line that answers one in which no message was found. */
export function refusalOfLine(line: string): string {
  const value = decodeMessage(line);
  if (value !== undefined) return refusalOf(value);
  return errorLine(null, RPC_CODE.parseError, 'Parse error: write one JSON-RPC message a line.');
}

function isId(value: unknown): boolean {
  return typeof value === 'string' || typeof value === 'number';
}

function errorLine(request: unknown, code: number, message: string): string {
  const id = isJsonObject(request) && isId(request.id) ? request.id : null;
  const answer = { jsonrpc: '2.0', id, error: { code, message } };
  return `${encodeMessage(copyExactNumber(request, 'id', answer))}\n`;
}
