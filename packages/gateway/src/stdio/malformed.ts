import { isJsonObject } from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { decodeMessage } from '@toolyard/sdk/jsonrpc';
import { errorAnswer, isId, unknownId } from '../protocol/messages.js';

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
  return errorAnswer(value, { code: RPC_CODE.invalidRequest, message }, unknownId(revision));
}

/** The answer to a line in which no message was found. */
export function refusalOfLine(line: string, revision: string | undefined): PipeMessage {
  const value = decodeMessage(line);
  if (value !== undefined) return refusalOf(value, revision);
  const message = 'Parse error: write one JSON-RPC message a line.';
  return errorAnswer(null, { code: RPC_CODE.parseError, message }, unknownId(revision));
}
