import { type ConnectContext, ToolyardError } from '@toolyard/core';
import type * as Undici from 'undici';
import type { Endpoint } from '../endpoint.js';
import type { Fetch } from '../options.js';
import { reasonOf } from './network-error.js';
import { proxyFor } from './proxy-for.js';

// The manager owns timeouts.
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

/**
 * A `fetch` with connections of its own, which obeys `socket` and the proxy variables. It rejects
 * with `UNAVAILABLE` exactly when no byte of the request was written.
 */
export function nodeFetch(
  undici: typeof Undici,
  endpoint: Endpoint,
  context: ConnectContext,
): Fetch {
  const routes = new Map<string, { agent: Undici.Dispatcher; label: string }>();
  let closed = false;
  context.defer(() => {
    closed = true;
    return Promise.all([...routes.values()].map(({ agent }) => agent.destroy()));
  });

  const openRoute = (url: URL) => {
    const { socket } = endpoint;
    if (socket !== undefined && url.origin === endpoint.url.origin) {
      const connect = { socketPath: socket.replace(/^@/, '\0') };
      return { agent: new undici.Agent({ ...PATIENT, connect }), label: `the socket ${socket}` };
    }
    const proxy = proxyFor(url, context);
    if (!proxy) return { agent: new undici.Agent(PATIENT), label: url.origin };
    const agent = new undici.ProxyAgent({ ...PATIENT, ...proxy, proxyTunnel: false });
    return { agent, label: `${url.origin} through the proxy ${proxy.uri}` };
  };

  // undici declares its own copies of the platform's types.
  const fetch = undici.fetch as unknown as (
    url: URL,
    init: RequestInit & { dispatcher: Undici.Dispatcher },
  ) => Promise<Response>;

  return async (target, init) => {
    await pollSockets();
    if (closed) throw new ToolyardError('UNAVAILABLE', 'The connection has been closed.');
    const url = new URL(target);
    const route = routes.get(url.origin) ?? openRoute(url);
    routes.set(url.origin, route);
    let written = false;
    const dispatcher = route.agent.compose((dispatch) => (request, handler) => {
      const start = handler.onRequestStart?.bind(handler);
      handler.onRequestStart = (controller, state) => {
        written = true;
        start?.(controller, state);
      };
      return dispatch(request, handler);
    });
    try {
      return await fetch(url, { ...init, dispatcher });
    } catch (error) {
      if (written || init?.signal?.aborted) throw error;
      const message = `Cannot reach ${route.label}: ${reasonOf(error).replace('\0', '@')}.`;
      throw new ToolyardError('UNAVAILABLE', `${message} ${adviceFor(endpoint)}`, {
        cause: error,
      });
    }
  };
}

/**
 * Lets the pool notice the connections that a server has closed. A request written to one would be
 * lost with no way to tell that it never ran. The first wait may end before the next poll.
 */
async function pollSockets(): Promise<void> {
  await new Promise(setImmediate);
  await new Promise(setImmediate);
}

function adviceFor({ socket }: Endpoint): string {
  const advice = 'Check the address, and that the server is up.';
  if (!socket?.startsWith('@') || Number.parseInt(process.versions.node, 10) >= 22) return advice;
  return `${advice} Node 20 pads abstract names with zero bytes, which few servers do: use Node 22.`;
}
