import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

const LIFETIME_MS = 60_000;

/**
 * An address that leads to `url` once, within a minute. A browser is opened with this in place of
 * the token, since its arguments can be read by every user of the machine for as long as it runs.
 */
export async function oneTimeLink(url: string): Promise<string> {
  const path = `/${randomUUID()}`;
  const server = createServer((request, response) => {
    response.setHeader('connection', 'close');
    if (request.url === path && server.listening) {
      server.close();
      response.writeHead(303, { location: url }).end();
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  setTimeout(() => server.close(), LIFETIME_MS).unref();
  const address = server.address();
  return `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}${path}`;
}
