import type { ConnectContext } from '@toolyard/core';
import type { Fetch } from '../options.js';
import { CookieJar } from './cookie-jar.js';

/** A shorter value names a replica or a language, and masking it would garble messages. */
const SHORTEST_SECRET = 16;
/** Some balancers set a new value on every response, which must not crowd out other secrets. */
const MAX_CONCEALED = 16;

/** The default names of the cookies by which load balancers choose a replica. They name no user. */
const ROUTING =
  /^(AWSALB.*|AWSELB(CORS)?|GCLB|GCILB|ARRAffinity(SameSite)?|ApplicationGatewayAffinity(CORS)?|__cflb|INGRESSCOOKIE|route|ROUTEID|SERVERID|BIGipServer.+)$/;

/** A `fetch` that can be told to keep no cookie of a response, and to send only a load balancer's. */
export type CookieFetch = (
  url: string | URL,
  init?: RequestInit,
  cookies?: 'send only' | 'routing only',
) => Promise<Response>;

/**
 * A `fetch` that sends a server's cookies back to their origin, which is how a load balancer keeps a
 * session on one replica. They last as long as the function. A browser shows none, and keeps its own.
 */
export function withCookies(fetch: Fetch, server: URL, context: ConnectContext): CookieFetch {
  const jar = new CookieJar();
  const concealed = new Set<string>();

  function keep(header: string, from: URL): void {
    // An OAuth provider's cookies are meant for a browser.
    if (from.hostname !== server.hostname) return;
    const value = jar.set(header, from) ?? '';
    if (value.length < SHORTEST_SECRET || concealed.has(value)) return;
    if (concealed.size === MAX_CONCEALED) return;
    concealed.add(value);
    context.conceal(value);
  }

  function withHeader(
    url: URL,
    init: RequestInit | undefined,
    only?: RegExp,
  ): RequestInit | undefined {
    const headers = new Headers(init?.headers);
    const cookie = jar.header(url, headers.get('cookie'), only);
    return cookie ? { ...init, headers: { ...Object.fromEntries(headers), cookie } } : init;
  }

  return async (url, init, cookies) => {
    const only = cookies === 'routing only' ? ROUTING : undefined;
    const response = await fetch(url, jar.isEmpty ? init : withHeader(new URL(url), init, only));
    if (cookies) return response;
    // A host's own `fetch` may give headers that predate this method.
    for (const header of response.headers.getSetCookie?.() ?? []) {
      keep(header, new URL(response.redirected ? response.url : url));
    }
    return response;
  };
}
