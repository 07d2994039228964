import { type ClientRequest, type IncomingMessage, request as send } from 'node:http';
import { authorityOf, type Destination, parseDestination } from './destination.js';
import type { Dialer } from './dialer.js';
import { NotConnected } from './not-connected.js';
import { authorizationFor, refusedUpstream } from './upstream-proxy.js';

/** Headers that are about one connection. `Transfer-Encoding` stays, and Node frames the body by it. */
const HOP_BY_HOP = /^(connection|keep-alive|upgrade|expect|proxy-(connection|auth.*))$/i;
const ABSOLUTE_URL = /^(http|ws)(s?):\/\/(?:[^/?#]*@)?([^/?#]*)\/?(.*)$/i;

/** A request that has been sent on, and the answer to it. */
export interface Forwarded {
  answer: IncomingMessage;
  /** After a `101`, the first bytes of the new protocol. The rest is on the answer's socket. */
  head?: Buffer;
}

/** How a request came to the proxy. */
export interface ForwardOptions {
  dialer: Dialer;
  /** Aborts when the client has gone. */
  signal: AbortSignal;
  /** Where the tunnel leads that it came through. Without one, its URL says where it goes. */
  tunnel: Destination | undefined;
  /** The protocol that it asks to change to. */
  upgrade?: string | undefined;
}

/** Sends one request on, over a connection of its own, or rejects with `NotConnected`. */
export async function forwardRequest(
  request: IncomingMessage,
  { dialer, signal, tunnel, upgrade }: ForwardOptions,
): Promise<Forwarded> {
  const { to, isSecure, path } = targetOf(request.url ?? '', tunnel);
  const { socket, proxy } = await dialer.dial(to, isSecure ? 'https' : 'http', signal);
  try {
    // Its answer would quote the login for the host's own proxy.
    if (proxy && request.method === 'TRACE') throw new NotConnected(405, 'TRACE is not passed on');
    // The host is the one that was checked, whatever the client's own header says.
    const host = authorityOf(to.host, to.port === (isSecure ? 443 : 80) ? undefined : to.port);
    const login = proxy && authorizationFor(proxy);
    const { 'content-length': length, 'transfer-encoding': encoding } = request.headers;
    const headers = [
      ['Host', host],
      ...passedHeaders(request).filter(([name]) => name.toLowerCase() !== 'host'),
      ...(upgrade ? [['Upgrade', upgrade]] : []),
      ['Connection', upgrade ? 'Upgrade' : 'close'],
      ...(login ? [['Proxy-Authorization', login]] : []),
      // Node would send these in chunks, which some servers refuse.
      ...(!length && !encoding && /^P/.test(request.method ?? '') ? [['Content-Length', '0']] : []),
    ];
    const onward = send({
      createConnection: () => socket,
      method: request.method,
      path: proxy ? `http://${host}${path}` : path,
      headers: headers.flat(),
    });
    if (length || encoding) request.pipe(onward);
    else onward.end();
    const forwarded = await answerTo(onward, upgrade !== undefined);
    const { statusCode = 502, headers: answered } = forwarded.answer;
    // Squid's error pages quote the request, with the login.
    if (proxy && (statusCode === 407 || answered['x-squid-error']))
      throw refusedUpstream(statusCode);
    return forwarded;
  } catch (error) {
    socket.destroy();
    throw signal.aborted ? error : dialer.report(to, error);
  }
}

/** The headers of a message, as written, without those about its connection. */
export function passedHeaders({ rawHeaders }: IncomingMessage): [name: string, value: string][] {
  return rawHeaders.flatMap((name, index): [string, string][] =>
    index % 2 === 0 && !HOP_BY_HOP.test(name) ? [[name, rawHeaders[index + 1] ?? '']] : [],
  );
}

/** The path is taken as written, since a signature may cover it. */
function targetOf(url: string, tunnel: Destination | undefined) {
  if (tunnel && url.startsWith('/')) return { to: tunnel, isSecure: false, path: url };
  const [, , secure, authority = '', rest] = ABSOLUTE_URL.exec(url) ?? [];
  const to = parseDestination(authority, secure ? 443 : 80);
  if (!to) throw new NotConnected(400, "The sandbox's proxy needs a whole http or https URL.");
  return { to, isSecure: Boolean(secure), path: `/${rest}` };
}

function answerTo(onward: ClientRequest, mayUpgrade: boolean): Promise<Forwarded> {
  return new Promise((resolve, reject) => {
    onward.on('error', reject).on('response', (answer) => resolve({ answer }));
    onward.on('close', () => reject(new NotConnected(502, 'it closed the connection')));
    if (mayUpgrade) onward.on('upgrade', (answer, _socket, head) => resolve({ answer, head }));
  });
}
