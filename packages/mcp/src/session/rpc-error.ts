import { type ErrorCode, isJsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import type { PipeMessage } from '../pipe.js';
import { RPC_CODE } from '../protocol/error-codes.js';

/** A server's JSON-RPC error, with its code, message and data kept in `details`. */
export function fromRpcError(method: string, error: unknown): ToolyardError {
  const { code: given, message, data: found } = isJsonObject(error) ? error : { message: error };
  const data = found ?? undefined;
  // Only a pipe in this process can have put it there.
  if (data instanceof ToolyardError) return data;
  const code = typeof given === 'string' && /^-?\d+$/.test(given) ? Number(given) : given;
  const texts = [message, data, code].filter((text) => typeof text === 'string');
  const rpcMessage = texts.find(Boolean) ?? 'no reason was given';
  const rpcCode =
    typeof code === 'number' && Number.isInteger(code) ? code : RPC_CODE.internalError;
  return new ToolyardError(
    classify(method, code),
    `The server answered ${method} with error ${rpcCode}: ${rpcMessage}`,
    { details: copyExactNumber(error, 'data', { rpcCode, rpcMessage, rpcData: data }, 'rpcData') },
  );
}

/** The JSON-RPC error with which a server's request is refused. */
export function toRpcError(thrown: unknown): NonNullable<PipeMessage['error']> {
  return { code: rpcCodeOf(thrown) ?? RPC_CODE.internalError, message: messageOf(thrown) };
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
  if (
    method === 'resources/read' &&
    (code === RPC_CODE.resourceNotFound || code === RPC_CODE.invalidParams)
  ) {
    return 'NOT_FOUND';
  }
  const hasArguments = ['tools/call', 'prompts/get', 'completion/complete'].includes(method);
  return hasArguments && code === RPC_CODE.invalidParams ? 'INVALID_ARGUMENTS' : 'PROTOCOL';
}
