import { ToolyardError } from '@toolyard/core';
import { sleep } from '@toolyard/core/timing';
import type { HttpClientOptions } from './http-client.js';
import { openHttpClient, platformClient } from './open-http-client.js';
import { namesProxy } from './proxy-for.js';
import { readBody } from './read-body.js';
import { requestError } from './request-error.js';
import { retryAfterMs } from './retry-after.js';

const MAX_RETRIES = 2;

/** One request, as `fetch` takes it, with the proxy variables and a limit. */
export interface FetchBytesOptions extends RequestInit, Pick<HttpClientOptions, 'environment'> {
  /** A larger body is `TOO_LARGE`. */
  maxBytes: number;
  /**
   * A time on the clock of `Date.now()`. After a 429 or 503 whose `Retry-After` ends before it, the
   * request is sent again then, at most twice. Default: it is sent once.
   */
  retryUntil?: number;
}

/** A response that has been read. */
export interface FetchedBytes extends Pick<Response, 'ok' | 'status' | 'headers'> {
  /** The whole body. */
  bytes: Uint8Array;
}

/**
 * Makes one request and reads its answer, whatever the status. It rejects with the signal's reason
 * or a `ToolyardError` that names only the URL's origin, since the rest may hold a token.
 */
export async function fetchBytes(url: URL, options: FetchBytesOptions): Promise<FetchedBytes> {
  const { retryUntil = 0, ...request } = options;
  for (let retries = 0; ; retries++) {
    const fetched = await fetchOnce(url, request);
    const isBusy = fetched.status === 429 || fetched.status === 503;
    const waitMs = isBusy && retries < MAX_RETRIES ? retryAfterMs(fetched.headers) : undefined;
    if (waitMs === undefined || Date.now() + waitMs >= retryUntil) return fetched;
    await sleep(waitMs, request.signal ?? undefined);
  }
}

async function fetchOnce(url: URL, options: FetchBytesOptions): Promise<FetchedBytes> {
  const { environment, maxBytes, ...init } = options;
  // With no proxy to choose, nothing has to be loaded, and the platform keeps connections alive.
  const client = namesProxy(environment) ? await openHttpClient({ environment }) : platformClient();
  try {
    const response = await client.fetch(url, init);
    const { ok, status, headers } = response;
    return { ok, status, headers, bytes: await readBody(response, maxBytes) };
  } catch (error) {
    init.signal?.throwIfAborted();
    if (error instanceof ToolyardError) throw error;
    throw requestError(`The request to ${url.origin} failed`, error);
  } finally {
    await client.close();
  }
}
