import { request as forward, type IncomingMessage } from 'node:http';
import { serveOnLoopback } from './osv-server.js';

/**
 * An HTTP proxy that wants a login, and passes every request on to one loopback server, whatever
 * host it names. `url` holds the login, and `asked` the URLs that it has passed on.
 */
export async function startProxy(server: string) {
  const asked: string[] = [];
  const origin = await serveOnLoopback((request, response) => {
    const { url = '', method, headers } = request;
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:hunter@2')}`) {
      return response.writeHead(407).end();
    }
    asked.push(url);
    const { pathname, search } = new URL(url);
    const relay = (answer: IncomingMessage) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      answer.on('error', () => response.destroy()).pipe(response);
    };
    const onward = forward(
      server,
      { path: pathname + search, method, headers, agent: false },
      relay,
    );
    return request.pipe(onward.on('error', () => response.destroy()));
  });
  return { url: origin.replace('//', '//me:hunter%402@'), asked };
}

/** The variables that each make an `http` URL go through a proxy. */
export const PROXY_VARIABLES = ['HTTP_PROXY', 'http_proxy', 'ALL_PROXY', 'all_proxy'];
