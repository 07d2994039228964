import type { ServerResponse } from 'node:http';
import { HEADER } from '@toolyard/mcp/protocol';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import { errorAnswer, unknownId } from '../protocol/messages.js';
import { REFUSED, RpcError } from '../protocol/rpc-error.js';

/** A request that is turned away before it is served. */
export class HttpError extends RpcError {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(
    status: number,
    message: string,
    more: { code?: number; data?: unknown; headers?: Record<string, string> } = {},
  ) {
    super(more.code ?? REFUSED, message, more.data);
    this.status = status;
    this.headers = more.headers ?? {};
  }
}

/** Answers with a whole body. */
export function respond(
  response: ServerResponse,
  status: number,
  type: string,
  body: string,
  headers?: Record<string, string>,
): void {
  response
    .writeHead(status, {
      'content-type': type,
      'content-length': Buffer.byteLength(body),
      ...headers,
    })
    .end(body);
}

/** Answers with a JSON-RPC error, for this request if that is known. */
export function refuse(
  response: ServerResponse,
  { status, wire, headers }: HttpError,
  request?: { id?: unknown },
): void {
  const revision = response.req.headers[HEADER.protocolVersion]?.toString();
  const answer = errorAnswer(request, wire, unknownId(revision));
  if (response.headersSent) response.destroy();
  else respond(response, status, 'application/json', encodeMessage(answer), headers);
}
