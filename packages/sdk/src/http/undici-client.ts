import { ToolyardError } from '@toolyard/core';
import type { Dispatcher } from 'undici';
import type { HttpClient, HttpClientOptions } from './http-client.js';
import { openRoute, type Route } from './open-route.js';
import { requestError } from './request-error.js';
import type * as undiciModule from './undici.js';
import { dispatchOptions, PATIENT, ResponseHandler } from './undici-exchange.js';

export type Undici = typeof undiciModule;

interface CountedRoute extends Route {
  origin: string;
  /** How many requests have been aborted while their connection is still being made. */
  abandoned: number;
}

/** How far one request has come. */
interface Attempt {
  route: CountedRoute;
  state: 'new' | 'connecting' | 'abandoned' | 'written' | 'failed';
}

/** An abort does not end an attempt to connect, so those are limited in number. */
const MAX_ABANDONED = 256;
/** undici reports a proxy's 407 only in words, to a request and to a tunnel. */
const LOGIN_REFUSED = /^Proxy (Authentication Required|response) \(407\)/;
const GIVE_LOGIN =
  "Proxy Authentication Required (407). Put a valid login in the proxy's URL, like http://user:password@host:3128";

/** A client with one pool for each origin, which knows whether a failed request was written. */
export function undiciClient(undici: Undici, options: HttpClientOptions): HttpClient {
  const routes = new Map<string, CountedRoute>();
  let closed = false;
  /** Nearly all requests go to one URL, whose origin is slow to work out. */
  let latest: { href: string; route: CountedRoute } | undefined;

  function routeTo(url: URL): CountedRoute {
    if (closed) throw new ToolyardError('UNAVAILABLE', 'The connection has been closed.');
    if (latest?.href === url.href) return latest.route;
    const { origin, href } = url;
    const route = routes.get(origin) ?? {
      ...openRoute(undici, url, options),
      origin,
      abandoned: 0,
    };
    routes.set(origin, route);
    latest = { href, route };
    return route;
  }

  async function attempted<Answer>(
    url: URL,
    signal: AbortSignal | null | undefined,
    exchange: (attempt: Attempt) => Promise<Answer>,
  ): Promise<Answer> {
    await pollSockets();
    const attempt: Attempt = { route: routeTo(url), state: 'new' };
    if (attempt.route.abandoned >= MAX_ABANDONED) {
      const message = `Cannot reach ${attempt.route.label}: it leaves attempts to connect unanswered.`;
      throw new ToolyardError('UNAVAILABLE', message);
    }
    try {
      return await exchange(attempt);
    } catch (error) {
      if (attempt.state === 'connecting') {
        attempt.state = 'abandoned';
        attempt.route.abandoned++;
      }
      if (attempt.state === 'written' || signal?.aborted) throw error;
      throw requestError(`Cannot reach ${attempt.route.label}`, error);
    }
  }

  // undici declares its own copies of the platform's types.
  const fetch = undici.fetch as unknown as (
    url: string | URL,
    init: RequestInit & { dispatcher: Dispatcher },
  ) => Promise<Response>;

  return {
    fetch: async (url, init) =>
      attempted(new URL(url), init?.signal, (attempt) => {
        const dispatcher = attempt.route.agent.compose(() => (request, handler) => {
          // A redirect may lead to an origin that has another route.
          attempt.route = routeTo(new URL(request.origin ?? url));
          return dispatch(attempt, { ...request, ...PATIENT }, handler);
        });
        return fetch(url, { ...init, dispatcher });
      }),
    send: (url, request) =>
      attempted(url, request.signal, (attempt) => {
        request.signal.throwIfAborted();
        const handler = new ResponseHandler(url, request.signal);
        dispatch(attempt, dispatchOptions(attempt.route.origin, url, request), handler);
        return handler.response;
      }),
    async close() {
      closed = true;
      const destroyed = [...routes.values()].map(({ agent }) => agent.destroy());
      for (const { hangUp } of routes.values()) hangUp?.();
      await Promise.all(destroyed);
    },
  };
}

/** Hands a request to its pool, and keeps the state of the attempt. */
function dispatch(
  attempt: Attempt,
  request: Dispatcher.DispatchOptions,
  handler: Dispatcher.DispatchHandler,
): boolean {
  const { onRequestStart, onResponseError } = handler;
  const isRedirected = attempt.state === 'written';
  const reach = (state: 'written' | 'failed'): void => {
    if (attempt.state === 'abandoned') attempt.route.abandoned--;
    // What was written before a redirect stays written.
    if (attempt.state !== 'written') attempt.state = state;
  };
  if (attempt.state === 'new') attempt.state = 'connecting';
  handler.onRequestStart = (controller, context) => {
    reach('written');
    onRequestStart?.call(handler, controller, context);
  };
  handler.onResponseError = (controller, error) => {
    reach('failed');
    const isRefused = LOGIN_REFUSED.test(error?.message);
    // It was written to the proxy, which has not passed it on.
    if (isRefused && !isRedirected) attempt.state = 'failed';
    onResponseError?.call(handler, controller, isRefused ? new Error(GIVE_LOGIN) : error);
  };
  return attempt.route.agent.dispatch(request, handler);
}

/**
 * Lets the pool notice the connections that a server has closed. A request written to one would be
 * lost with no way to tell that it never ran. The first wait may end before the next poll.
 */
function pollSockets(): Promise<void> {
  return new Promise((resolve) => setImmediate(setImmediate, resolve));
}
