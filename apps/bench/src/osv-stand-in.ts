import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves OSV's query endpoint on loopback, with no advisories, and resolves with its base URL. */
export async function startOsvStandIn(): Promise<string> {
  const server = createServer((request, response) => {
    const known = request.method === 'POST' && request.url === '/v1/query';
    request.resume();
    response.writeHead(known ? 200 : 404, { 'content-type': 'application/json' }).end('{}');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const address = server.address();
  return `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`;
}
