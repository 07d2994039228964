import { type ErrorCode, isJsonObject, messageOf, ToolyardError } from '@toolyard/core';
import type { PipeMessage } from '../pipe.js';

export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
export const HEADER_MISMATCH = -32020;
export const UNSUPPORTED_VERSION = -32022;
const RESOURCE_NOT_FOUND = -32002;

/** A server's JSON-RPC error, with its code, message and data kept in `details`. */
export function fromRpcError(method: string, error: unknown): ToolyardError {
  const { code, message, data } = isJsonObject(error) ? error : { message: error };
  // Only a pipe in this process can have put it there.
  if (data instanceof ToolyardError) return data;
  const rpcMessage = typeof message === 'string' ? message : 'no reason was given';
  const rpcCode = typeof code === 'number' ? code : INTERNAL_ERROR;
  return new ToolyardError(
    classify(method, code),
    `The server answered ${method} with error ${rpcCode}: ${rpcMessage}`,
    { details: { rpcCode, rpcMessage, rpcData: data } },
  );
}

/** The JSON-RPC error with which a server's request is refused. */
export function toRpcError(thrown: unknown): NonNullable<PipeMessage['error']> {
  return { code: rpcCodeOf(thrown) ?? INTERNAL_ERROR, message: messageOf(thrown) };
}

/** The JSON-RPC code behind an error, if there is one. */
export function rpcCodeOf(thrown: unknown): number | undefined {
  const code = thrown instanceof ToolyardError ? thrown.details?.rpcCode : undefined;
  return typeof code === 'number' ? code : undefined;
}

/** The error for an answer that MCP does not allow. */
export function malformed(method: string, fault: string): ToolyardError {
  return new ToolyardError(
    'PROTOCOL',
    `The server's answer to ${method} ${fault}. Update the server, or tell its author.`,
  );
}

function classify(method: string, code: unknown): ErrorCode {
  // 2026-07-28 reports a missing resource as invalid parameters.
  if (method === 'resources/read' && (code === RESOURCE_NOT_FOUND || code === INVALID_PARAMS)) {
    return 'NOT_FOUND';
  }
  const hasArguments = ['tools/call', 'prompts/get', 'completion/complete'].includes(method);
  return hasArguments && code === INVALID_PARAMS ? 'INVALID_ARGUMENTS' : 'PROTOCOL';
}
