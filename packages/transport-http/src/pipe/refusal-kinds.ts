import type { JSONRPCRequest } from '@modelcontextprotocol/client';
import type { Refusal } from '@toolyard/mcp/http';
import { RPC_CODE } from '@toolyard/mcp/protocol';

/** The errors by which a server of 2026-07-28 or later is known. */
const MODERN_ERRORS: readonly unknown[] = [
  RPC_CODE.unsupportedVersion,
  RPC_CODE.methodNotFound,
  RPC_CODE.headerMismatch,
  RPC_CODE.missingCapability,
];

/** Whether the server turned a request away unread, because it does not know the session. */
export function isSessionLost(refusal: Refusal, request: JSONRPCRequest): boolean {
  if (refusal.status !== 404 && refusal.status !== 400) return false;
  const { rpc, reason } = refusal;
  if (rpc?.id !== request.id) return true;
  const { code } = rpc.error;
  if (code === RPC_CODE.invalidParams || code === RPC_CODE.internalError) return false;
  return /session|initiali[sz]/i.test(reason);
}

/** Whether a server without a session now speaks another revision than when it was connected. */
export function hasChangedRevision({ status, rpc, reason }: Refusal): boolean {
  if (status !== 400 || rpc?.error.code === RPC_CODE.invalidParams) return false;
  if (rpc?.error.code === RPC_CODE.unsupportedVersion) return true;
  return /session id|not initiali[sz]ed|unsupported protocol version/i.test(reason);
}

/** Whether a server that refuses the handshake so may speak HTTP+SSE, by the specification's rule. */
export function mayBeLegacySse({ status, rpc }: Refusal): boolean {
  return [400, 404, 405].includes(status) && !MODERN_ERRORS.includes(rpc?.error.code);
}
