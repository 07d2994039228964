import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { bindLoopback, closeServer } from '../http/loopback.js';
import { createShop } from './shop.js';

/** Serves the sample shop over Streamable HTTP on loopback, behind a random bearer token. */
export async function serveShop(): Promise<{ url: string; token: string; close(): Promise<void> }> {
  const token = randomBytes(24).toString('hex');
  const shop = createShop();
  const server = createServer((request, response) => {
    if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(403).end();
    if (request.method !== 'POST') return response.writeHead(405, { allow: 'POST' }).end();
    const mcp = shop();
    const pipe = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    response.on('close', () => void mcp.close());
    return mcp
      .connect(pipe)
      .then(() => pipe.handleRequest(request, response))
      .catch((error) => response.destroy(error));
  });
  const port = await bindLoopback(server, 0);
  return { url: `http://127.0.0.1:${port}/mcp`, token, close: () => closeServer(server) };
}
