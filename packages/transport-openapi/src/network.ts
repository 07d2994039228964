import type { ConnectContext } from '@toolyard/core';
import { type HttpClient, openHttpClient, proxyVariables } from '@toolyard/sdk/http';

/** Gives the extension's HTTP client, which is loaded when the first request is made. */
export type Network = () => Promise<HttpClient>;

export function openNetwork(context: ConnectContext): Network {
  const options = {
    environment: proxyVariables(context),
    proxyLoopback: true,
    conceal: (secret: string) => context.conceal(secret),
  };
  let client: HttpClient | undefined;
  context.defer(() => client?.close());
  return async () => {
    if (client) return client;
    // A client has no connections until it is used, so one that came second is simply dropped.
    const opened = await openHttpClient(options);
    context.signal.throwIfAborted();
    client ??= opened;
    return client;
  };
}

/** Where a response sends its client, if it is a redirect. */
export function redirectOf({ status, headers }: Response, from: URL): URL | undefined {
  const location = [301, 302, 303, 307, 308].includes(status) && headers.get('location');
  return location && URL.canParse(location, from) ? new URL(location, from) : undefined;
}

export const MAX_REDIRECTS = 5;
