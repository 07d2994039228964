import { type ErrorCode, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { MODERN_REVISION, RPC_CODE } from '@toolyard/mcp/protocol';
import { errorOf, type WireError } from '../repair/errors.js';

export type { WireError };

/** The gateway's own codes, from the range that JSON-RPC leaves to servers. */
export const REFUSED = -32000;
export const SESSION_NOT_FOUND = -32001;

/** From an extension, these are about its link with the gateway, and would mislead a client. */
const ABOUT_THE_HOP: readonly number[] = [
  RPC_CODE.parseError,
  RPC_CODE.invalidRequest,
  RPC_CODE.methodNotFound,
  RPC_CODE.headerMismatch,
  RPC_CODE.unsupportedVersion,
];
const CALLERS_FAULT: readonly ErrorCode[] = [
  'TOOL_NOT_FOUND',
  'NOT_FOUND',
  'INVALID_ARGUMENTS',
  'FORBIDDEN',
];

/** A failure that reaches the client as this JSON-RPC error, under the code that its revision has for it. */
export class RpcError extends Error {
  readonly wire: WireError;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.wire = { code, message, data };
  }
}

/** Whatever was thrown, as a client of the revision is told of it. An extension's own error keeps its text. */
export function toWireError(thrown: unknown, revision = MODERN_REVISION): WireError {
  if (thrown instanceof RpcError) return errorOf(revision, thrown.wire);
  if (!(thrown instanceof ToolyardError))
    return { code: RPC_CODE.internalError, message: messageOf(thrown) };
  const { rpcCode, rpcMessage, rpcData } = thrown.details ?? {};
  if (
    typeof rpcCode === 'number' &&
    typeof rpcMessage === 'string' &&
    !ABOUT_THE_HOP.includes(rpcCode)
  ) {
    const wire = { code: rpcCode, message: rpcMessage, data: rpcData };
    return errorOf(revision, copyExactNumber(thrown.details, 'rpcData', wire, 'data'));
  }
  const code = CALLERS_FAULT.includes(thrown.code)
    ? RPC_CODE.invalidParams
    : RPC_CODE.internalError;
  return { code, message: thrown.message, data: factsOf(thrown) };
}

/** What a client's program may want to know of a failure. */
export function factsOf({ code, extension, details }: ToolyardError): JsonObject {
  return {
    code,
    extension,
    retryAfterMs: details?.retryAfterMs,
    suggestions: details?.suggestions,
    ...(code === 'AUTH_REQUIRED' && {
      missing: details?.missing,
      refused: details?.refused,
      login: details?.login,
    }),
  };
}

/** A failed call as a result that a model can read. */
export function failureResult(message: string, facts: JsonObject): JsonObject {
  const content = [{ type: 'text', text: `${message} (${facts.code})` }];
  return { content, isError: true, _meta: { 'toolyard/failure': facts } };
}
