import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { type ConnectContext, messageOf, ToolyardError } from '@toolyard/core';
import { hasCode } from '@toolyard/sdk/node';
import type { OAuthOptions } from '../http/options.js';

/** Where to wait for the browser. */
export interface Listening {
  /** The first is needed. The machine may lack the others. */
  hosts: readonly string[];
  /** 0 for any that is free. */
  port: number;
  /** The redirect URL, once the port is known. */
  redirectUrl(port: number): string;
  /** What to do about a port that cannot be had. */
  advice: string;
}

/** Listens on loopback for the browser's return from a login (RFC 8252), until the context ends. */
export async function loopbackCallback(
  listening: Listening,
  open: (url: URL) => unknown,
  context: Pick<ConnectContext, 'defer'>,
): Promise<OAuthOptions> {
  let waiting: { state: string | null; resolve(url: URL): void } | undefined;
  const { pathname } = new URL(listening.redirectUrl(listening.port));
  const onRequest: RequestListener = (request, response) => {
    const [path, query] = (request.url ?? '').split(/\?(.*)/);
    const answer = new URLSearchParams(query);
    // Any page in the browser can reach this port, but only the provider knows the state.
    const login = path === pathname && answer.get('state') === waiting?.state && waiting;
    response.writeHead(login ? 200 : 404, {
      'content-type': 'text/plain; charset=utf-8',
      'cache-control': 'no-store',
      connection: 'close',
    });
    if (!login) return void response.end('No login is waiting for this answer.\n');
    response.once('close', () => login.resolve(new URL(`?${answer}`, redirectUrl)));
    const outcome = answer.has('code') ? 'Toolyard has the answer.' : 'The login was refused.';
    response.end(`${outcome} You can close this tab and go back to the terminal.\n`);
  };
  const redirectUrl = listening.redirectUrl(await listen(listening, onRequest, context));
  return {
    redirectUrl,
    authorize: (url, { signal }) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener('abort', () => reject(signal.reason), { once: true });
        waiting = { state: url.searchParams.get('state'), resolve };
        Promise.resolve(open(url)).catch(reject);
      }),
  };
}

/** A port that is taken on any of the hosts is refused: the browser might bring the code there. */
async function listen(
  { hosts, port: wanted, advice }: Listening,
  onRequest: RequestListener,
  context: Pick<ConnectContext, 'defer'>,
): Promise<number> {
  let port = wanted;
  for (const host of hosts) {
    const server = createServer(onRequest);
    context.defer(() => server.close().closeAllConnections());
    try {
      await once(server.listen(port, host), 'listening');
      port = portOf(server) ?? port;
    } catch (error) {
      const isAbsent = hasCode(error, 'EADDRNOTAVAIL', 'EAFNOSUPPORT');
      if (isAbsent && host !== hosts[0]) continue;
      const message = `Cannot listen on port ${port} of ${host} for the login: ${reasonOf(error)}.`;
      throw new ToolyardError('CONFIG_INVALID', `${message} ${advice}`, { cause: error });
    }
  }
  return port;
}

function portOf(server: Server): number | undefined {
  const address = server.address();
  return typeof address === 'object' ? address?.port : undefined;
}

function reasonOf(error: unknown): string {
  if (hasCode(error, 'EADDRINUSE')) return 'another program is using it';
  return hasCode(error, 'EACCES') ? 'this user may not use it' : messageOf(error);
}
