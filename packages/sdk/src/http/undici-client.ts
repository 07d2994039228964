import { ToolyardError } from '@toolyard/core';
import type { Dispatcher } from 'undici';
import { basicCredentials } from './basic-credentials.js';
import type { HttpClient, HttpClientOptions } from './http-client.js';
import { proxyFor } from './proxy-for.js';
import { requestFailed } from './request-failed.js';
import type * as undiciModule from './undici.js';

export type Undici = typeof undiciModule;

/** The connections to one origin, and what errors call them. */
interface Route {
  agent: Dispatcher;
  label: string;
  /** How many requests have been aborted while their connection is still being made. */
  abandoned: number;
}

// The caller owns timeouts.
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
/** As long as undici gives a direct connection. */
const TUNNEL_MS = 10_000;
/** An abort does not end an attempt to connect, so those are limited in number. */
const MAX_ABANDONED = 256;

/** A client with one pool for each origin: through the socket, through a proxy, or direct. */
export function undiciClient(undici: Undici, options: HttpClientOptions): HttpClient {
  const routes = new Map<string, Route>();
  let closed = false;
  const routeTo = (url: URL): Route => {
    if (closed) throw new ToolyardError('UNAVAILABLE', 'The connection has been closed.');
    const route = routes.get(url.origin) ?? { ...openRoute(undici, url, options), abandoned: 0 };
    routes.set(url.origin, route);
    return route;
  };

  // undici declares its own copies of the platform's types.
  const fetch = undici.fetch as unknown as (
    url: string | URL,
    init: RequestInit & { dispatcher: Dispatcher },
  ) => Promise<Response>;

  return {
    async fetch(url, init) {
      await pollSockets();
      let route = routeTo(new URL(url));
      if (route.abandoned >= MAX_ABANDONED) {
        const message = `Cannot reach ${route.label}: it leaves attempts to connect unanswered.`;
        throw new ToolyardError('UNAVAILABLE', message);
      }
      let written = false;
      let connecting: Promise<void> | undefined;
      const dispatcher = route.agent.compose(() => (request, handler) => {
        // A redirect may lead to an origin that has another route.
        route = routeTo(new URL(request.origin ?? url));
        connecting = untilConnected(handler, () => {
          written = true;
        });
        return route.agent.dispatch(request, handler);
      });
      try {
        return await fetch(url, { ...init, dispatcher });
      } catch (error) {
        if (!written && connecting) {
          route.abandoned++;
          void connecting.then(() => route.abandoned--);
        }
        if (written || init?.signal?.aborted) throw error;
        throw requestFailed(`Cannot reach ${route.label}`, error);
      }
    },
    async close() {
      closed = true;
      await Promise.all([...routes.values()].map(({ agent }) => agent.destroy()));
    },
  };
}

/** Resolves when a request has its connection, of which `onStart` hears first, or has failed. */
function untilConnected(handler: Dispatcher.DispatchHandler, onStart: () => void): Promise<void> {
  const start = handler.onRequestStart?.bind(handler);
  const fail = handler.onResponseError?.bind(handler);
  return new Promise((resolve) => {
    handler.onRequestStart = (controller, state) => {
      onStart();
      resolve();
      start?.(controller, state);
    };
    handler.onResponseError = (controller, error) => {
      resolve();
      fail?.(controller, error);
    };
  });
}

function openRoute({ Agent, Pool, ProxyAgent }: Undici, url: URL, options: HttpClientOptions) {
  const { socket, conceal } = options;
  if (socket?.origin === url.origin) {
    const connect = { socketPath: socket.path.replace(/^@/, '\0') };
    return { agent: new Agent({ ...PATIENT, connect }), label: `the socket ${socket.path}` };
  }
  const proxy = proxyFor(url, options);
  if (!proxy) return { agent: new Agent(PATIENT), label: url.origin };
  const uri = `${proxy.protocol}//${proxy.host}`;
  const agent = new ProxyAgent({
    ...PATIENT,
    uri,
    ...loginOf(proxy, conceal),
    proxyTunnel: false,
    clientFactory: (origin, given) => new Pool(origin, { ...given, headersTimeout: TUNNEL_MS }),
  });
  return { agent, label: `${url.origin} through the proxy ${uri}` };
}

/** A proxy's login is kept out of its URL, which errors may quote. */
function loginOf(proxy: URL, conceal: HttpClientOptions['conceal']) {
  if (!proxy.username && !proxy.password) return {};
  const credentials = basicCredentials(proxy, conceal);
  if (proxy.protocol !== 'socks5:') return { token: `Basic ${credentials}` };
  const [username, ...password] = Buffer.from(credentials, 'base64').toString().split(':');
  return { username, password: password.join(':') };
}

/**
 * Lets the pool notice the connections that a server has closed. A request written to one would be
 * lost with no way to tell that it never ran. The first wait may end before the next poll.
 */
async function pollSockets(): Promise<void> {
  await new Promise(setImmediate);
  await new Promise(setImmediate);
}
