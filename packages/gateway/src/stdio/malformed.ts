import { isJsonObject } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import type { PipeMessage } from '@toolyard/mcp';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { decodeMessage } from '@toolyard/sdk/jsonrpc';
import { unknownId } from '../protocol/messages.js';

const INVALID =
  'Invalid request: it needs "jsonrpc": "2.0", a string as "method", and a string or number as "id".';

/** Whether a value is a request, a notification or a response. */
export function isWellFormed(value: unknown): value is PipeMessage {
  if (!isJsonObject(value)) return false;
  const { jsonrpc, id, method } = value;
  if (method === undefined) return 'result' in value || 'error' in value;
  return typeof method === 'string' && (id === undefined || (isId(id) && jsonrpc === '2.0'));
}

/** The answer to JSON which is none of those, so that its sender does not wait for ever. */
export function refusalOf(
  value: unknown,
  revision: string | undefined,
  message = INVALID,
): PipeMessage {
  return errorFor(value, revision, RPC_CODE.invalidRequest, message);
}

/** The answer to a line in which no message was found. */
export function refusalOfLine(line: string, revision: string | undefined): PipeMessage {
  const value = decodeMessage(line);
  if (value !== undefined) return refusalOf(value, revision);
  const message = 'Parse error: write one JSON-RPC message a line.';
  return errorFor(null, revision, RPC_CODE.parseError, message);
}

function isId(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

function errorFor(
  request: unknown,
  revision: string | undefined,
  code: number,
  message: string,
): PipeMessage {
  const id = isJsonObject(request) && isId(request.id) ? request.id : unknownId(revision);
  // A pipe's type has no null id, which only an error can have.
  const answer = { jsonrpc: '2.0', id, error: { code, message } } as PipeMessage;
  return copyExactNumber(request, 'id', answer);
}
