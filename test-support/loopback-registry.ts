import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** The publish date of a package that gives none. */
export const LONG_AGO = '2020-01-01T00:00:00.000Z';

export interface RegistryOptions {
  /** Outlives the test, as in `beforeAll`. Call `close` yourself. */
  shared?: boolean;
  /** Answers 401 unless this is the bearer token or the password of basic authentication. */
  token?: string;
}

/** What the npm registry and the Python index have in common. */
export interface LoopbackRegistry {
  /** `http://127.0.0.1:PORT`. */
  origin: string;
  /** The decoded path of every request, also of those made while it is offline. */
  requests: string[];
  /** While true, every connection is cut with no answer. */
  offline: boolean;
  /** Awaited before each answer, so that a test can hold an install at a known point. */
  beforeAnswer?: (path: string) => unknown;
  close(): void;
}

/** Serves what `find` gives for a path, and 404 for the rest. */
export async function serveRegistry(
  find: (path: string) => { type: string; body: string | Buffer } | undefined,
  { shared, token }: RegistryOptions,
): Promise<LoopbackRegistry> {
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const path = decodeURIComponent(request.url?.split('?')[0] ?? '');
    registry.requests.push(path);
    if (registry.offline) return request.socket.destroy();
    if (token !== undefined && secretOf(request.headers.authorization) !== token) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="registry"' }).end();
    }
    await registry.beforeAnswer?.(path);
    const found = find(path);
    if (!found) return response.writeHead(404).end();
    const headers = {
      'content-type': found.type,
      'content-length': Buffer.byteLength(found.body),
      'cache-control': 'no-cache',
    };
    return response.writeHead(200, headers).end(found.body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  const registry: LoopbackRegistry = {
    origin: `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`,
    requests: [],
    offline: false,
    close: () => server.close().closeAllConnections(),
  };
  if (!shared) onTestFinished(registry.close);
  return registry;
}

function secretOf(authorization = ''): string {
  const [scheme, value = ''] = authorization.split(' ');
  return scheme === 'Basic' ? Buffer.from(value, 'base64').toString().replace(/^.*?:/, '') : value;
}
