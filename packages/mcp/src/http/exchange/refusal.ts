import type { JSONRPCErrorResponse } from '@modelcontextprotocol/client';
import { type ErrorCode, ToolyardError } from '@toolyard/core';
import { type HttpResponse, retryAfterMs } from '@toolyard/sdk/http';
import { mediaTypeOf, readText } from '../network/read-body.js';
import { parseMessages } from './messages.js';

const MAX_BODY_BYTES = 64 * 1024;
const MAX_QUOTED = 1000;

/** A response with an error status. */
export interface Refusal {
  status: number;
  /** What the server said, or nothing if that was a web page or too long to quote. */
  reason: string;
  rpc: JSONRPCErrorResponse | undefined;
  retryAfterMs: number | undefined;
}

/** Reads at most 64 KiB of a response with an error status. */
export async function readRefusal(response: HttpResponse): Promise<Refusal> {
  // The status says enough when the body is huge or breaks off.
  const [body] = await Promise.allSettled([readText(response, MAX_BODY_BYTES)]);
  const text = body.status === 'fulfilled' ? body.value.trim() : '';
  const rpc = parseMessages(text).find((message) => 'error' in message);
  const reason = rpc?.error.message ?? (mediaTypeOf(response) === 'text/html' ? '' : text);
  return {
    status: response.status,
    // Cutting a text short could leave half of a secret, which would then not be masked.
    reason: reason.length > MAX_QUOTED ? '' : reason,
    rpc,
    retryAfterMs: retryAfterMs(response.headers),
  };
}

/** A refusal as the wire view shows it. */
export function describeRefusal({ status, reason }: Refusal): string {
  return `HTTP ${status} ${reason}`.trim();
}

/** The error for a refusal, with a code that says whether the request may have run. */
export function refusalError(refusal: Refusal, advice = ''): ToolyardError {
  const { status, reason, retryAfterMs } = refusal;
  const said = reason === '' ? '' : `: ${reason.replace(/\.$/, '')}`;
  return new ToolyardError(
    codeOf(refusal),
    `The server answered with HTTP ${status}${said}. ${advice}`.trim(),
    { details: { status, ...(retryAfterMs !== undefined && { retryAfterMs }) } },
  );
}

function codeOf({ status, retryAfterMs }: Refusal): ErrorCode {
  if (status === 403) return 'FORBIDDEN';
  if (status === 413) return 'TOO_LARGE';
  if (status === 429) return 'QUOTA_EXCEEDED';
  if ([404, 407, 408, 421].includes(status)) return 'UNAVAILABLE';
  // Gateways also say 503 when their upstream dies in the middle of a request.
  if (status === 503 && retryAfterMs !== undefined) return 'UNAVAILABLE';
  return status >= 500 ? 'OUTCOME_UNKNOWN' : 'PROTOCOL';
}
