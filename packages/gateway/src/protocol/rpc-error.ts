import { type ErrorCode, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
export const REFUSED = -32000;
export const RESOURCE_NOT_FOUND = -32002;
export const HEADER_MISMATCH = -32020;
export const MISSING_CAPABILITY = -32021;
export const UNSUPPORTED_VERSION = -32022;
export const URL_ELICITATION_REQUIRED = -32042;

/** From an extension, these are about its link with the gateway, and would mislead a client. */
const ABOUT_THE_HOP = [
  PARSE_ERROR,
  INVALID_REQUEST,
  METHOD_NOT_FOUND,
  HEADER_MISMATCH,
  UNSUPPORTED_VERSION,
];
const CALLERS_FAULT: readonly ErrorCode[] = [
  'TOOL_NOT_FOUND',
  'NOT_FOUND',
  'INVALID_ARGUMENTS',
  'FORBIDDEN',
];

/** The `error` of a JSON-RPC response. */
export interface WireError {
  code: number;
  message: string;
  data?: unknown;
}

/** A failure that reaches the client as this very JSON-RPC error. */
export class RpcError extends Error {
  readonly wire: WireError;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.wire = { code, message, data };
  }
}

/** Whatever was thrown, as a client is told of it. An extension's own error stays as it was. */
export function toWireError(thrown: unknown): WireError {
  if (thrown instanceof RpcError) return thrown.wire;
  if (!(thrown instanceof ToolyardError))
    return { code: INTERNAL_ERROR, message: messageOf(thrown) };
  const { rpcCode, rpcMessage, rpcData } = thrown.details ?? {};
  if (
    typeof rpcCode === 'number' &&
    typeof rpcMessage === 'string' &&
    !ABOUT_THE_HOP.includes(rpcCode)
  ) {
    return { code: rpcCode, message: rpcMessage, data: rpcData };
  }
  const code = CALLERS_FAULT.includes(thrown.code) ? INVALID_PARAMS : INTERNAL_ERROR;
  return { code, message: thrown.message, data: factsOf(thrown) };
}

/** What a client's program may want to know of a failure. */
export function factsOf({ code, extension, details }: ToolyardError): JsonObject {
  return {
    code,
    extension,
    retryAfterMs: details?.retryAfterMs,
    suggestions: details?.suggestions,
  };
}
