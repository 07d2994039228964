import { ToolyardError } from '@toolyard/core';

const THIS_MACHINE = ['localhost', '127.0.0.1', '[::1]', '0.0.0.0', '[::]'];

/**
 * Where messages go, by the data of an `endpoint` event on the stream at `stream`. An address of
 * another origin is returned as it is, and the server's `fetch` refuses it.
 */
export function messageUrl(announced: string, stream: URL): URL {
  const text = announced.trim();
  const url = text !== '' && URL.canParse(text, stream) ? new URL(text, stream) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new ToolyardError('PROTOCOL', 'The server\'s "endpoint" event holds no HTTP URL.');
  }
  const origin = isOtherNameOf(stream, url) ? stream.origin : url.origin;
  return new URL(origin + url.pathname + url.search);
}

/** A server does not know that a proxy adds TLS, nor by which name of this machine it was called. */
function isOtherNameOf(stream: URL, url: URL): boolean {
  if (url.protocol !== 'http:' || url.port !== stream.port) return false;
  if (url.hostname === stream.hostname) return true;
  return THIS_MACHINE.includes(url.hostname) && THIS_MACHINE.includes(stream.hostname);
}

/**
 * The same address under the path prefix that a proxy strips, of which the server knows nothing: for
 * a stream at `/team/mcp/sse`, both `/messages` and `/mcp/messages` become `/team/mcp/messages`.
 */
export function underPrefix(url: URL, stream: URL): URL | undefined {
  const folders = stream.pathname.split('/').filter(Boolean).slice(0, -1);
  const pathOf = (parts: string[]) => parts.map((part) => `/${part}`).join('');
  const known = folders.findIndex((_, at) =>
    url.pathname.startsWith(`${pathOf(folders.slice(at))}/`),
  );
  const prefix = pathOf(known < 0 ? folders : folders.slice(0, known));
  return prefix === '' ? undefined : new URL(url.origin + prefix + url.pathname + url.search);
}
