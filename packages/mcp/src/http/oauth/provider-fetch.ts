import { ToolyardError } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';
import { reasonOf } from '../network/network-error.js';
import { readText } from '../network/read-body.js';
import type { Fetch } from '../options.js';

const TIMEOUT_MS = 20_000;
const MAX_BODY_BYTES = 1024 * 1024;

/**
 * The `fetch` of one OAuth flow. The MCP client takes a provider that is down for one that wants a
 * new login, so `outage` keeps what tells the two apart.
 */
export function providerFetch(
  endpoint: Endpoint,
  fetch: Fetch,
): { fetch: Fetch; outage(): ToolyardError | undefined } {
  let outage: ToolyardError | undefined;
  const fail = (origin: string, reason: string) => {
    outage ??= new ToolyardError(
      'UNAVAILABLE',
      `OAuth failed at ${origin}: ${reason}. Any saved login is kept; try again later.`,
    );
  };
  return {
    outage: () => outage,
    async fetch(url, init) {
      const { origin } = new URL(url);
      const headers = new Headers(init?.headers);
      if (origin === endpoint.url.origin) {
        for (const [name, value] of Object.entries(endpoint.headers)) {
          if (!headers.has(name)) headers.set(name, value);
        }
      }
      // The connection's signal is left out: a refresh that is cut short loses a rotated token.
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      try {
        const response = await fetch(url, { ...init, headers: [...headers], signal });
        const { status } = response;
        if (status >= 500 || status === 429) fail(origin, `HTTP ${status}`);
        if (status === 0) return response;
        const body = await readText(response, MAX_BODY_BYTES);
        return new Response(body || null, { status, headers: [...response.headers] });
      } catch (error) {
        fail(origin, reasonOf(error));
        // The client goes on to guess at endpoints after any other kind of error.
        throw new TypeError(reasonOf(error));
      }
    },
  };
}
