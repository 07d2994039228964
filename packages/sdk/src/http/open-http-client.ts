import { ToolyardError } from '@toolyard/core';
import type { HttpClient, HttpClientOptions } from './http-client.js';
import { type Undici, undiciClient } from './undici-client.js';

/** The copy that a retry loaded. Without it, each client after a failure would load one more. */
let reloaded: Undici | undefined;

/** A client that obeys the proxy variables. Outside Node it is the platform's `fetch`, as it is. */
export async function openHttpClient(options: HttpClientOptions): Promise<HttpClient> {
  // Node's own fetch knows no sockets or proxies, and gives up on a request after five minutes.
  const undici = globalThis.process?.versions?.node ? await loadUndici() : undefined;
  if (undici?.Agent) return undiciClient(undici, options);
  if (options.socket) {
    throw new ToolyardError('CONFIG_INVALID', 'socket cannot be used outside Node. Remove it.');
  }
  return platformClient();
}

/** The platform's `fetch`, with the platform's connections. */
export function platformClient(): HttpClient {
  // A browser's fetch refuses to be called as a method of another object.
  return {
    fetch: (url, init) => fetch(url, init),
    send: (url, request) => fetch(url, { ...request, redirect: 'manual' }),
    close: async () => {},
  };
}

async function loadUndici(): Promise<Undici> {
  try {
    return await import('./undici.js');
  } catch {
    // Node 20 remembers a failed import, such as EMFILE, for good. Under a new URL it tries again.
    const fresh = `./undici.js?retry=${Math.random()}`;
    const undici: Undici =
      reloaded ?? (await import(/* @vite-ignore */ /* webpackIgnore: true */ fresh));
    reloaded = undici;
    return undici;
  }
}
