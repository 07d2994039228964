import { ToolyardError } from '@toolyard/core';
import { type HttpResponse, isSameServer } from '@toolyard/sdk/http';
import type { Endpoint } from '../endpoint.js';
import { credentialsAmong } from '../header-rules.js';
import type { Network } from './open-network.js';
import { discardBody } from './read-body.js';

/** A request to the server's endpoint. Header names are in lower case. */
export interface ServerRequest {
  /** Another address of the same server. Default: the entry's `uri`. */
  url?: URL;
  method: 'GET' | 'POST' | 'DELETE';
  headers: Record<string, string>;
  /** Those of the call that it serves, as `readCallHeaders` gives them. They win over the entry's. */
  callHeaders?: Readonly<Record<string, string>> | undefined;
  body?: string;
  signal: AbortSignal;
}

export type ServerFetch = (request: ServerRequest, token?: string) => Promise<HttpResponse>;

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 5;

/** Sends requests with the configured headers, and follows no redirect out of the origin. */
export function serverFetch(endpoint: Endpoint, { send, cookies }: Network): ServerFetch {
  return async (request, token) => {
    const { method, callHeaders, body, signal } = request;
    let { url = endpoint.url } = request;
    if (url !== endpoint.url && !isSameServer(endpoint.url, url)) throw elsewhere(url);
    const given: Record<string, string> = Object.assign(
      {},
      endpoint.headers,
      callHeaders,
      request.headers,
    );
    if (token) given.authorization = `Bearer ${token}`;
    // The connection's cookies may stand for the host, and a server could prefer them to the call's key.
    const which = callHeaders && credentialsAmong(callHeaders).length > 0 ? 'routing only' : 'all';
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      // It may have ended while it waited for a token or a session, and a host's `fetch` may not look.
      signal.throwIfAborted();
      const headers = cookies.add(url, given, which);
      const response = await send(url, { method, headers, body, signal });
      // A cookie may stand for whoever the headers of a call name.
      if (!callHeaders) cookies.keep(response, url);
      if (response.type === 'opaqueredirect')
        throw notFollowed('an address that the browser hides');
      const location = REDIRECTS.includes(response.status) && response.headers.get('location');
      if (!location || !URL.canParse(location, url)) return response;
      await discardBody(response);
      const target = new URL(location, url);
      const keepsMethod = method === 'GET' || response.status >= 307;
      if (!keepsMethod || !isSameServer(url, target)) {
        throw notFollowed(target.origin + target.pathname);
      }
      url = target;
    }
    throw new ToolyardError('PROTOCOL', 'The server redirects in a loop. Check uri.');
  };
}

function elsewhere({ origin }: URL): ToolyardError {
  return new ToolyardError(
    'PROTOCOL',
    `The server wants its messages sent to ${origin}, which is not the origin of uri, and nothing ` +
      'was sent there. If that is the server you mean, use it in uri.',
  );
}

function notFollowed(target: string): ToolyardError {
  return new ToolyardError(
    'PROTOCOL',
    `The server redirects to ${target}, and nothing was sent there. If that is the server you ` +
      'mean, make it the uri.',
  );
}
