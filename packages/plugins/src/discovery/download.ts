import { messageOf } from '@toolyard/core';
import { MAX_PACKAGE_BYTES } from './plugin-package.js';

const MAX_REDIRECTS = 5;

interface DownloadOptions {
  /** Asked again after each redirect, so that credentials stay with their origin. */
  headersFor(url: URL): Record<string, string>;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Fetches a body of bounded size in bounded time. Its errors do not repeat the address. */
export async function download(url: URL, options: DownloadOptions): Promise<Uint8Array> {
  options.signal.throwIfAborted();
  const limit = new AbortController();
  const abort = () => limit.abort(new Error(`it did not answer in ${options.timeoutMs / 1000} s`));
  const timer = setTimeout(abort, options.timeoutMs);
  options.signal.addEventListener('abort', abort);
  try {
    return await follow(url, options.headersFor, limit.signal);
  } catch (error) {
    throw error instanceof TypeError && error.cause ? new Error(messageOf(error.cause)) : error;
  } finally {
    clearTimeout(timer);
    options.signal.removeEventListener('abort', abort);
  }
}

async function follow(first: URL, headersFor: DownloadOptions['headersFor'], signal: AbortSignal) {
  let url = first;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    if (url.username || url.password) throw new Error('its address holds credentials');
    const response = await fetch(url, { headers: headersFor(url), redirect: 'manual', signal });
    if (response.ok) return readBody(response);
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location) throw new Error(`it answered HTTP ${response.status}`);
    url = new URL(location, url);
  }
  throw new Error(`it redirected more than ${MAX_REDIRECTS} times`);
}

async function readBody({ body }: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_PACKAGE_BYTES) throw new Error('it is larger than 64 MiB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
