import type { Socket } from 'node:net';
import type { Dispatcher } from 'undici';
import { basicCredentials } from './basic-credentials.js';
import type { HttpClientOptions } from './http-client.js';
import { proxyFor } from './proxy-for.js';
import type * as Undici from './undici.js';

/** The connections to one origin, and what errors call them. */
export interface Route {
  agent: Dispatcher;
  label: string;
  /** Ends the sockets that the agent does not know of yet. */
  hangUp?(): void;
}

/** As long as undici gives a direct connection. */
const TUNNEL_MS = 10_000;

/** The way to a URL's origin: through the socket, through a proxy, or direct. */
export function openRoute(undici: typeof Undici, url: URL, options: HttpClientOptions): Route {
  const { Agent, Pool, ProxyAgent } = undici;
  const { socket, conceal } = options;
  if (socket?.origin === url.origin) {
    const connect = { socketPath: socket.path.replace(/^@/, '\0') };
    return { agent: new Agent({ connect }), label: `the socket ${socket.path}` };
  }
  const proxy = proxyFor(url, options);
  if (!proxy) return { agent: new Agent(), label: url.origin };
  // A proxy's login is kept out of its URL, which errors may quote.
  const uri = `${proxy.protocol}//${proxy.host}`;
  const login = (proxy.username || proxy.password) && basicCredentials(proxy, conceal);
  const label = `${url.origin} through the proxy ${uri}`;
  if (proxy.protocol === 'socks5:') return { ...throughSocks(undici, uri, login), label };
  const agent = new ProxyAgent({
    uri,
    ...(login && { token: `Basic ${login}` }),
    proxyTunnel: false,
    clientFactory: (origin, given) => new Pool(origin, { ...given, headersTimeout: TUNNEL_MS }),
  });
  return { agent, label };
}

/** Keeps track of the sockets, since undici leaves one open if its handshake gets no answer. */
function throughSocks(undici: typeof Undici, uri: string, login: string): Omit<Route, 'label'> {
  const sockets = new Set<Socket>();
  const open = undici.buildConnector({});
  const connect: typeof open = (target, done) =>
    open(target, (...outcome) => {
      const [, socket] = outcome;
      if (socket) sockets.add(socket.once('close', () => sockets.delete(socket)));
      done(...outcome);
    });
  const [username, ...password] = Buffer.from(login, 'base64').toString().split(':');
  return {
    agent: new undici.Socks5ProxyAgent(uri, { connect, username, password: password.join(':') }),
    hangUp() {
      for (const socket of sockets) socket.destroy();
    },
  };
}
