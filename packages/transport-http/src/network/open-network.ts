import { type ConnectContext, ToolyardError } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import type { Fetch } from '../options.js';

/** The `fetch` of one connection: the host's, undici's in Node, or else the platform's. */
export async function openNetwork(
  endpoint: Endpoint,
  context: ConnectContext,
  given: Fetch | undefined,
): Promise<Fetch> {
  if (!given && globalThis.process?.versions?.node) {
    // Node's own fetch knows no sockets or proxies, and gives up on a call after five minutes.
    const [undici, { nodeFetch }] = await Promise.all([
      import('#undici'),
      import('./node-fetch.js'),
    ]);
    if (undici.Agent) return nodeFetch(undici, endpoint, context);
  }
  if (endpoint.socket !== undefined) {
    const why = given ? 'together with a fetch of your own' : 'outside Node';
    throw new ToolyardError('CONFIG_INVALID', `socket cannot be used ${why}. Remove it.`);
  }
  const fetch = given ?? globalThis.fetch;
  // A browser's fetch refuses to be called as a method of another object.
  return (url, init) => fetch(url, init);
}
