import type { Dispatcher } from 'undici';
import { basicCredentials } from './basic-credentials.js';
import type { HttpClientOptions } from './http-client.js';
import { proxyFor } from './proxy-for.js';
import type * as Undici from './undici.js';

/** The connections to one origin, and what errors call them. */
export interface Route {
  agent: Dispatcher;
  label: string;
}

/** As long as undici gives a direct connection. */
const TUNNEL_MS = 10_000;

/** The way to a URL's origin: through the socket, through a proxy, or direct. */
export function openRoute(
  { Agent, Pool, ProxyAgent }: typeof Undici,
  url: URL,
  options: HttpClientOptions,
): Route {
  const { socket, conceal } = options;
  if (socket?.origin === url.origin) {
    const connect = { socketPath: socket.path.replace(/^@/, '\0') };
    return { agent: new Agent({ connect }), label: `the socket ${socket.path}` };
  }
  const proxy = proxyFor(url, options);
  if (!proxy) return { agent: new Agent(), label: url.origin };
  const uri = `${proxy.protocol}//${proxy.host}`;
  const agent = new ProxyAgent({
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
