import { messageOf, ToolyardError } from '@toolyard/core';
import { withTimeout } from '@toolyard/core/timing';
import { type FetchBytesOptions, fetchBytes, retryAfterMs } from '@toolyard/sdk/http';
import { MAX_PACKAGE_BYTES } from './plugin-package.js';

const MAX_REDIRECTS = 5;

/** `environment` is where the proxy variables are looked up. */
export interface DownloadOptions extends Pick<FetchBytesOptions, 'environment'> {
  /** Asked again after each redirect, so that credentials stay with their origin. */
  headersFor(url: URL): Record<string, string>;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Fetches a body of bounded size in bounded time. Its errors name no more than the origin. */
export function download(url: URL, options: DownloadOptions): Promise<Uint8Array> {
  const retryUntil = Date.now() + options.timeoutMs;
  return withTimeout(
    options.timeoutMs,
    (signal) => follow(url, { ...options, signal }, retryUntil),
    {
      signal: options.signal,
      error: () => new Error(`it did not answer in ${options.timeoutMs / 1000} s`),
    },
  );
}

async function follow(
  first: URL,
  { headersFor, environment, signal }: DownloadOptions,
  retryUntil: number,
) {
  let url = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    if (url.username || url.password) throw new Error('its address holds credentials');
    const { ok, status, headers, bytes } = await fetchBytes(url, {
      headers: headersFor(url),
      redirect: 'manual',
      maxBytes: MAX_PACKAGE_BYTES,
      retryUntil,
      environment,
      signal,
    }).catch((error) => {
      // A problem quotes this inside a sentence.
      throw new Error(messageOf(error).replace(/\.$/, ''));
    });
    if (ok) return bytes;
    const location = headers.get('location');
    if (!location) {
      const details = { retryAfterMs: retryAfterMs(headers) };
      throw new ToolyardError('UNAVAILABLE', `it answered HTTP ${status}`, { details });
    }
    url = new URL(location, url);
  }
  throw new Error(`it redirected more than ${MAX_REDIRECTS} times`);
}
