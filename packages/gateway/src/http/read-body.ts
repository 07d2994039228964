import type { IncomingMessage } from 'node:http';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { decodeMessage } from '@toolyard/sdk/jsonrpc';
import { HttpError } from './http-error.js';

const UTF8 = new TextDecoder();

/** The request's JSON body and its size. One past the limit is refused as soon as that shows, and not kept. */
export async function readBody(
  request: IncomingMessage,
  maxBytes = 4 * 2 ** 20,
): Promise<{ json: unknown; bytes: number }> {
  // A page on another site can post any other type without asking first.
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new HttpError(415, 'Send the body with "Content-Type: application/json".');
  }
  const bytes = await readBytes(request, maxBytes, 'Send less, or raise gateway.limits.body_mb.');
  const json = decodeMessage(UTF8.decode(bytes), (problem) => {
    throw new HttpError(413, problem);
  });
  if (json !== undefined) return { json, bytes: bytes.length };
  throw new HttpError(400, 'Parse error: the body is not JSON.', { code: RPC_CODE.parseError });
}

/** The same for a body of any type. */
export function readBytes(
  request: IncomingMessage,
  maxBytes: number,
  fix = 'Send less.',
): Promise<Buffer> {
  const tooLarge = () =>
    new HttpError(413, `The body is larger than the limit of ${maxBytes} bytes. ${fix}`);
  return new Promise<Buffer>((resolve, reject) => {
    if (Number(request.headers['content-length']) > maxBytes) throw tooLarge();
    const chunks: Buffer[] = [];
    let size = 0;
    const keep = (chunk: Buffer): void => {
      size += chunk.length;
      chunks.push(chunk);
      if (size <= maxBytes) return;
      chunks.length = 0;
      request.off('data', keep);
      reject(tooLarge());
    };
    const cutShort = () => reject(new HttpError(400, 'The body was cut short.'));
    if (request.destroyed) cutShort();
    request.on('data', keep).on('error', cutShort).on('end', end);
    function end(): void {
      // The listeners would keep the body for as long as its client takes to read the answer.
      request.off('data', keep).off('error', cutShort).off('end', end);
      resolve((chunks.length === 1 && chunks[0]) || Buffer.concat(chunks));
    }
  });
}
