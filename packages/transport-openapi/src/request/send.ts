import { messageOf, ToolyardError } from '@toolyard/core';
import { type HttpClient, isSameServer, readBody, rootCause } from '@toolyard/sdk/http';
import { MAX_REDIRECTS, redirectOf } from '../network.js';
import type { ApiRequest } from './build-request.js';
import { joinPairs } from './styles.js';

/** A response that has been read. */
export interface Answer extends Pick<Response, 'ok' | 'status' | 'statusText' | 'headers'> {
  url: URL;
  bytes: Uint8Array;
  /** What the reader has to be told besides. */
  note?: string | undefined;
}

/** Sends a request, and follows redirects only within its origin. Any other redirect is the answer. */
export async function send(
  first: ApiRequest,
  client: HttpClient,
  signal: AbortSignal,
  maxBytes: number,
): Promise<Answer> {
  let request = first;
  try {
    for (let hops = 0; ; hops++) {
      const { method, url, headers, body } = request;
      const response = await client.fetch(url, {
        method,
        headers: body ? { ...headers, 'content-type': body.contentType } : headers,
        body: body?.content,
        signal,
        redirect: 'manual',
      });
      const target = redirectOf(response, url);
      const note = target && whyNotFollowed(request, response.status, target, hops);
      if (!target || note) return await read(response, request, maxBytes, note);
      await Promise.allSettled([response.body?.cancel()]);
      request = redirected(request, response.status, target);
    }
  } catch (error) {
    signal.throwIfAborted();
    // Only the first request can be known not to have run.
    if (error instanceof ToolyardError && (request === first || error.code !== 'UNAVAILABLE'))
      throw error;
    const reason = messageOf(rootCause(error)).replace(/\.$/, '');
    const message = `The request was sent and may have taken effect, but no whole answer came: ${reason}.`;
    throw new ToolyardError('OUTCOME_UNKNOWN', message, { cause: error });
  }
}

function whyNotFollowed(
  { url, method }: ApiRequest,
  status: number,
  target: URL,
  hops: number,
): string | undefined {
  if (!isSameServer(url, target))
    return 'The API redirects to another origin, and nothing was sent there.';
  if (hops === MAX_REDIRECTS) return `The API redirects more than ${MAX_REDIRECTS} times.`;
  // Browsers go on with a GET, whose success would pass for that of the change.
  const isAmbiguous = status < 303 && method !== 'GET' && method !== 'HEAD';
  return isAmbiguous ? `The API redirects, and the ${method} was not repeated there.` : undefined;
}

function redirected(request: ApiRequest, status: number, target: URL): ApiRequest {
  const url = new URL(target);
  const lost = request.keys.filter(([name]) => !url.searchParams.has(name));
  if (lost.length > 0) url.search += (url.search && '&') + joinPairs(lost, '&');
  const becomesGet = status === 303 && request.method !== 'HEAD';
  return { ...request, url, ...(becomesGet && { method: 'GET', body: undefined }) };
}

async function read(
  response: Response,
  { url }: ApiRequest,
  maxBytes: number,
  note: string | undefined,
): Promise<Answer> {
  const { ok, status, statusText, headers } = response;
  const answer = { ok, status, statusText, headers, url, note };
  const problem = `The API answered with HTTP ${status}, but the body is larger than the limit of ${maxBytes} bytes.`;
  const tooLarge = () =>
    new ToolyardError('TOO_LARGE', `${problem} Ask for less, or raise maxResponseBytes.`, {
      details: { limitBytes: maxBytes },
    });
  try {
    return { ...answer, bytes: await readBody(response, maxBytes, tooLarge) };
  } catch (error) {
    // That it failed is known, and matters more than its body.
    if (ok || !(error instanceof ToolyardError)) throw error;
    return { ...answer, bytes: new Uint8Array(), note: problem };
  }
}
