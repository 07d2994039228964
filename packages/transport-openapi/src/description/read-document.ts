import { readFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { messageOf, ToolyardError } from '@toolyard/core';
import { isSameServer, readBody, requestError, retryAfterMs } from '@toolyard/sdk/http';
import { decodeText } from '@toolyard/sdk/text';
import { invalidConfig } from '../errors.js';
import { MAX_REDIRECTS, type Network, redirectOf } from '../network.js';

export const MAX_DOCUMENT_BYTES = 128 * 2 ** 20;
const ACCEPT = 'application/json, application/yaml;q=0.9, */*;q=0.8';

/** How documents are fetched. */
export interface Reading {
  network: Network;
  signal: AbortSignal;
  /** The headers that this address may be sent. */
  headersFor(url: URL): Readonly<Record<string, string>>;
  /** Throws if this address may not be read. It is asked again after each redirect. */
  admit?(url: URL): Promise<void>;
}

/** An address without the parts that may hold a secret. */
export function nameOf(url: URL): string {
  return url.protocol === 'file:' ? fileURLToPath(url) : url.origin + url.pathname;
}

/** The text of a file or URL, and where it was found in the end. */
export async function readDocument(
  url: URL,
  reading: Reading,
): Promise<{ text: string; url: URL }> {
  await reading.admit?.(url);
  const read = await (url.protocol === 'file:' ? fromFile(url) : download(url, reading));
  return { text: decodeText(read.bytes, { fallback: 'windows-1252' }).text, url: read.url };
}

async function fromFile(url: URL): Promise<{ bytes: Uint8Array; url: URL }> {
  try {
    const stats = await stat(url);
    if (!stats.isFile()) throw invalidConfig(`${nameOf(url)} is not a file. Check the path.`);
    if (stats.size > MAX_DOCUMENT_BYTES) throw tooLarge(url);
    // In one piece, which is several times quicker. Parsing it holds the event loop far longer anyway.
    return { bytes: readFileSync(url), url };
  } catch (error) {
    if (error instanceof ToolyardError) throw error;
    const reason = messageOf(error).split(',', 1)[0];
    throw invalidConfig(`${nameOf(url)} cannot be read (${reason}). Check the path.`);
  }
}

async function download(first: URL, reading: Reading): Promise<{ bytes: Uint8Array; url: URL }> {
  const { network, signal, headersFor, admit } = reading;
  const client = await network();
  let url = first;
  try {
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const headers = { ...(isSameServer(first, url) && headersFor(first)), accept: ACCEPT };
      const response = await client.fetch(url, { headers, signal, redirect: 'manual' });
      if (response.ok)
        return { bytes: await readBody(response, MAX_DOCUMENT_BYTES, () => tooLarge(url)), url };
      await Promise.allSettled([response.body?.cancel()]);
      const next = redirectOf(response, url);
      // A description that arrives in the clear could send the credentials anywhere.
      if (!next || ![url.protocol, 'https:'].includes(next.protocol)) throw refused(url, response);
      await admit?.(next);
      url = next;
    }
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ToolyardError) throw error;
    throw requestError(`${nameOf(url)} could not be read`, error);
  }
  throw invalidConfig(`${nameOf(first)} redirects in a loop. Check the address.`);
}

function refused(url: URL, { status, headers }: Response): ToolyardError {
  const lead = `${nameOf(url)} answers with HTTP ${status}.`;
  if (status === 429 || status >= 500) {
    const details = { retryAfterMs: retryAfterMs(headers) };
    return new ToolyardError('UNAVAILABLE', `${lead} Try again later.`, { details });
  }
  return invalidConfig(
    status === 401 || status === 403
      ? `${lead} It is sent the entry's headers only if uri is set, and on the same origin. Set both, or save the description as a file.`
      : `${lead} Check the address.`,
  );
}

function tooLarge(url: URL): ToolyardError {
  const message = `${nameOf(url)} is larger than ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB. Cut it down to the paths that you need.`;
  return new ToolyardError('TOO_LARGE', message, { details: { limitBytes: MAX_DOCUMENT_BYTES } });
}
