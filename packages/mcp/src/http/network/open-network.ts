import { type ConnectContext, ToolyardError } from '@toolyard/core';
import { type HttpClient, openHttpClient, proxyVariables, rootCause } from '@toolyard/sdk/http';
import type { Endpoint } from '../endpoint.js';
import type { Fetch } from '../options.js';
import { ServerCookies } from './server-cookies.js';

const UNTRUSTED = /SELF_SIGNED_CERT|^UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF_SIGNATURE)/;

type Client = Omit<HttpClient, 'close'>;

/** One connection's ways out. `fetch` is for OAuth and sees to cookies, and `send` is for messages. */
export interface Network extends Client {
  cookies: ServerCookies;
}

/** Uses the host's `fetch`, or else a client that ends with the connection. */
export async function openNetwork(
  endpoint: Endpoint,
  context: ConnectContext,
  given: Fetch | undefined,
): Promise<Network> {
  const client = given ? hostsClient(endpoint, given) : await openClient(endpoint, context);
  const cookies = new ServerCookies(endpoint.url, context);
  const fetch: Fetch = async (target, init) => {
    const url = new URL(target);
    const own = Object.fromEntries(new Headers(init?.headers));
    const headers = cookies.add(url, own);
    const response = await client.fetch(target, headers === own ? init : { ...init, headers });
    cookies.keep(response, response.redirected ? new URL(response.url) : url);
    return response;
  };
  return { fetch, send: client.send, cookies };
}

function hostsClient({ socket }: Endpoint, given: Fetch): Client {
  if (socket !== undefined) {
    throw new ToolyardError(
      'CONFIG_INVALID',
      'socket cannot be used together with a fetch of your own. Remove it.',
    );
  }
  // A browser's fetch refuses to be called as a method of another object.
  return {
    fetch: (url, init) => given(url, init),
    send: (url, request) => given(url, { ...request, redirect: 'manual' }),
  };
}

async function openClient(endpoint: Endpoint, context: ConnectContext): Promise<Client> {
  const { socket, url } = endpoint;
  const client = await openHttpClient({
    environment: proxyVariables(context),
    proxyLoopback: true,
    socket: socket === undefined ? undefined : { origin: url.origin, path: socket },
    conceal: (secret) => context.conceal(secret),
  });
  context.defer(() => client.close());
  const advise = (error: unknown): never => {
    if (!(error instanceof ToolyardError) || error.code !== 'UNAVAILABLE') throw error;
    const message = `${error.message} ${adviceFor(endpoint, error)}`.trim();
    throw new ToolyardError('UNAVAILABLE', message, { cause: error.cause });
  };
  return {
    fetch: (target, init) => client.fetch(target, init).catch(advise),
    send: (target, request) => client.send(target, request).catch(advise),
  };
}

function adviceFor({ socket }: Endpoint, error: ToolyardError): string {
  // A proxy's refusal has its own advice.
  if (error.message.includes('(407)')) return '';
  if (UNTRUSTED.test(String(Object(rootCause(error)).code)))
    return "If you trust it, name the file with its authority's certificate in NODE_EXTRA_CA_CERTS.";
  const advice = 'Check the address, and that the server is up.';
  if (!socket?.startsWith('@') || Number.parseInt(process.versions.node, 10) >= 22) return advice;
  return `${advice} Node 20 pads abstract names with zero bytes, which few servers do: use Node 22.`;
}
