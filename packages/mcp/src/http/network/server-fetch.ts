import { ToolyardError } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import type { Fetch } from '../options.js';
import { discard } from './read-body.js';

/** A request to the server's endpoint. Header names are in lower case. */
export interface ServerRequest {
  /** Another address of the same server. Default: the entry's `uri`. */
  url?: URL;
  method: 'GET' | 'POST' | 'DELETE';
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

export type ServerFetch = (request: ServerRequest) => Promise<Response>;

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 5;

/** Sends requests with the configured headers, and follows no redirect out of the origin. */
export function serverFetch(endpoint: Endpoint, fetch: Fetch): ServerFetch {
  return async ({ url = endpoint.url, method, headers, body, signal }) => {
    if (url !== endpoint.url && !isSameServer(endpoint.url, url)) throw elsewhere(url);
    const init = { method, headers: { ...endpoint.headers, ...headers }, body, signal };
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      // It may have ended while it waited for a token or a session, and a host's `fetch` may not look.
      signal.throwIfAborted();
      const response = await fetch(url, { ...init, redirect: 'manual' });
      if (response.type === 'opaqueredirect')
        throw notFollowed('an address that the browser hides');
      const location = REDIRECTS.includes(response.status) && response.headers.get('location');
      if (!location || !URL.canParse(location, url)) return response;
      await discard(response);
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

export function isSameServer(from: URL, to: URL): boolean {
  if (to.username || to.password) return false;
  const isUpgrade = to.protocol === 'https:' && to.host === from.host && to.port === '';
  return to.origin === from.origin || isUpgrade;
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
