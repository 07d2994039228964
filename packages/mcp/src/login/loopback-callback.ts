import { once } from 'node:events';
import { createServer } from 'node:http';
import { messageOf, ToolyardError } from '@toolyard/core';
import type { OAuthOptions } from '../http/options.js';

/** Listens on 127.0.0.1 for the browser's return from a login (RFC 8252), until it is closed. */
export async function loopbackCallback(
  open: (url: URL) => unknown,
  port: number,
): Promise<OAuthOptions & { close(): void }> {
  let waiting: { state: string | null; resolve(url: URL): void } | undefined;
  const server = createServer((request, response) => {
    const [path, query] = (request.url ?? '').split(/\?(.*)/);
    const answer = new URLSearchParams(query);
    // Any page in the browser can reach this port, but only the provider knows the state.
    const login = path === '/callback' && answer.get('state') === waiting?.state && waiting;
    response.writeHead(login ? 200 : 404, {
      'content-type': 'text/plain; charset=utf-8',
      'cache-control': 'no-store',
      connection: 'close',
    });
    if (!login) return void response.end('No login is waiting for this answer.\n');
    response.once('close', () => login.resolve(new URL(`?${answer}`, redirectUrl)));
    const outcome = answer.has('code') ? 'Toolyard has the answer.' : 'The login was refused.';
    response.end(`${outcome} You can close this tab and go back to the terminal.\n`);
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const message = `Cannot listen on port ${port} for the login: ${messageOf(error)}.`;
    throw new ToolyardError('CONFIG_INVALID', `${message} Choose another port.`, { cause: error });
  }
  const address = server.address();
  const redirectUrl = `http://127.0.0.1:${typeof address === 'object' ? address?.port : port}/callback`;
  return {
    redirectUrl,
    authorize: (url, { signal }) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener('abort', () => reject(signal.reason), { once: true });
        waiting = { state: url.searchParams.get('state'), resolve };
        Promise.resolve(open(url)).catch(reject);
      }),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
