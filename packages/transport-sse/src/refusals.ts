import type { JSONRPCRequest } from '@modelcontextprotocol/client';
import { ToolyardError } from '@toolyard/core';
import { mediaTypeOf, type Refusal, refusalError } from '@toolyard/mcp/http';
import type { HttpResponse } from '@toolyard/sdk/http';

const CHECK_URI =
  'Check uri: an endpoint for the type legacy_sse often ends in /sse, and one for streamable_http ' +
  'in /mcp.';
const CHECK_ROUTE =
  'That was at the address which its stream gave for messages. Check that a proxy passes that ' +
  'address on, and to the same server as the stream.';
/** What the TypeScript SDK says, with 500, before it reads a message for a stream that has closed. */
const NO_STREAM = 'SSE connection not established';

/** The error for a GET that was refused. */
export function streamRefused(refusal: Refusal): ToolyardError {
  return refusalError(refusal, [400, 404, 405, 406].includes(refusal.status) ? CHECK_URI : '');
}

/** The error for a GET that was answered with something else than events. */
export function notAStream(response: HttpResponse): ToolyardError {
  const got = `HTTP ${response.status}, ${mediaTypeOf(response) || 'no content type'}`;
  return new ToolyardError(
    'PROTOCOL',
    `The server's answer (${got}) is not an event stream. ${CHECK_URI}`,
  );
}

/** The error for a stream that gave no address for messages, `when` saying by when. */
export function noEndpoint(when: string): ToolyardError {
  return new ToolyardError(
    'UNAVAILABLE',
    `The server sent no "endpoint" event ${when}. A proxy in between must not buffer the stream. ${CHECK_URI}`,
  );
}

/** The error for a request that was refused. */
export function requestRefused(refusal: Refusal, { method }: JSONRPCRequest): ToolyardError {
  const isAstray = method === 'initialize' && (refusal.status === 405 || isSessionLost(refusal));
  return refusalError(refusal, isAstray ? CHECK_ROUTE : '');
}

/** Whether the server turned a message away unread, because it does not know the session. */
export function isSessionLost({ status, reason, rpc }: Refusal): boolean {
  if (status === 500) return reason === NO_STREAM;
  // An error with the request's id shows that it was read.
  if (status === 404 || status === 410) return (rpc?.id ?? null) === null;
  // The TypeScript SDK quotes a message that it finds invalid, and that may hold any word.
  return (
    status === 400 &&
    (rpc?.id ?? null) === null &&
    /^(?!Invalid message).*(session|transport)/is.test(reason)
  );
}
