import { type ConnectContext, ToolyardError } from '@toolyard/core';
import { openHttpClient, proxyVariables } from '@toolyard/sdk/http';
import type { Endpoint } from '../endpoint.js';
import type { Fetch } from '../options.js';
import { type CookieFetch, withCookies } from './with-cookies.js';

/** The `fetch` of one connection: the host's, or else a client that ends with the connection. */
export async function openNetwork(
  endpoint: Endpoint,
  context: ConnectContext,
  given: Fetch | undefined,
): Promise<CookieFetch> {
  const { socket, url } = endpoint;
  if (given && socket !== undefined) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'socket cannot be used together with a fetch of your own. Remove it.',
    );
  }
  // A browser's fetch refuses to be called as a method of another object.
  const fetch: Fetch = given
    ? (target, init) => given(target, init)
    : await openClient(endpoint, context);
  return withCookies(fetch, url, context);
}

async function openClient(endpoint: Endpoint, context: ConnectContext): Promise<Fetch> {
  const { socket, url } = endpoint;
  const client = await openHttpClient({
    environment: proxyVariables(context),
    proxyLoopback: true,
    socket: socket === undefined ? undefined : { origin: url.origin, path: socket },
    conceal: (secret) => context.conceal(secret),
  });
  context.defer(() => client.close());
  return (target, init) =>
    client.fetch(target, init).catch((error) => {
      if (!(error instanceof ToolyardError) || error.code !== 'UNAVAILABLE') throw error;
      const message = `${error.message} ${adviceFor(endpoint)}`;
      throw new ToolyardError('UNAVAILABLE', message, { cause: error.cause });
    });
}

function adviceFor({ socket }: Endpoint): string {
  const advice = 'Check the address, and that the server is up.';
  if (!socket?.startsWith('@') || Number.parseInt(process.versions.node, 10) >= 22) return advice;
  return `${advice} Node 20 pads abstract names with zero bytes, which few servers do: use Node 22.`;
}
