import type { ConnectContext } from '@toolyard/core';
import type { HttpResponse } from '@toolyard/sdk/http';
import { CookieJar } from './cookie-jar.js';

/** A shorter value names a replica or a language, and masking it would garble messages. */
const SHORTEST_SECRET = 16;
/** Some balancers set a new value on every response, which must not crowd out other secrets. */
const MAX_CONCEALED = 16;

/** The default names of the cookies by which load balancers choose a replica. They name no user. */
const ROUTING =
  /^(AWSALB.*|AWSELB(CORS)?|GCLB|GCILB|ARRAffinity(SameSite)?|ApplicationGatewayAffinity(CORS)?|__cflb|INGRESSCOOKIE|route|ROUTEID|SERVERID|BIGipServer.+)$/;

type HeaderMap = Readonly<Record<string, string>>;

/**
 * The cookies of one connection, which go back to their origin. That is how a load balancer keeps a
 * session on one replica. A browser shows none, and keeps its own.
 */
export class ServerCookies {
  readonly #jar = new CookieJar();
  readonly #concealed = new Set<string>();

  constructor(
    private readonly server: URL,
    private readonly context: ConnectContext,
  ) {}

  /** Adds the cookies for `url` to headers whose names are in lower case. */
  add(url: URL, headers: HeaderMap, which: 'all' | 'routing only' = 'all'): HeaderMap {
    if (this.#jar.isEmpty) return headers;
    const only = which === 'all' ? undefined : ROUTING;
    const cookie = this.#jar.header(url, headers.cookie ?? null, only);
    return cookie ? { ...headers, cookie } : headers;
  }

  /** Keeps the cookies that a response from that address sets. */
  keep({ headers }: HttpResponse, from: URL): void {
    // An OAuth provider's cookies are meant for a browser.
    if (from.hostname !== this.server.hostname) return;
    // A host's own `fetch` may give headers that predate this method.
    for (const header of headers.getSetCookie?.() ?? []) {
      this.#conceal(this.#jar.set(header, from) ?? '');
    }
  }

  #conceal(value: string): void {
    if (value.length < SHORTEST_SECRET || this.#concealed.has(value)) return;
    if (this.#concealed.size === MAX_CONCEALED) return;
    this.#concealed.add(value);
    this.context.conceal(value);
  }
}
