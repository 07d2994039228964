import type { Transform } from 'node:stream';
import type * as Zlib from 'node:zlib';
import type { BodyReader, HttpResponse } from './http-client.js';

type Body = NonNullable<HttpResponse['body']>;

export const ACCEPTED_ENCODINGS = 'gzip, br';

/** A body without its `Content-Encoding`. One that is unknown, such as `identity` or `utf-8`, is ignored. */
export function decompressed(body: Body, encoding: string | null): Body {
  const decoder = encoding && decoderOf(encoding.toLowerCase());
  if (!decoder) return body;
  const { pipeline } = process.getBuiltinModule('node:stream');
  const cancel = (): Promise<void> => {
    decoder.destroy();
    return body.cancel();
  };
  // A failure reaches the reader through the decoder.
  const chunks = pipeline(chunksOf(body.getReader()), decoder, () => void body.cancel())[
    Symbol.asyncIterator
  ]();
  const read: BodyReader['read'] = async () => {
    const { done, value } = await chunks.next();
    return done ? { done } : { done: false, value };
  };
  return { getReader: () => ({ read, cancel }), cancel };
}

async function* chunksOf(reader: BodyReader): AsyncGenerator<Uint8Array> {
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

/** An entry's own `Accept-Encoding` may ask for more than ours does. */
function decoderOf(encoding: string): Transform | undefined {
  // Not imported, since this module is also bundled for browsers.
  const zlib: typeof Zlib & { createZstdDecompress?(): Transform } =
    process.getBuiltinModule('node:zlib');
  // A stream of events is often ended without the encoding's own ending.
  const { BROTLI_OPERATION_FLUSH, Z_SYNC_FLUSH } = zlib.constants;
  if (/^((x-)?gzip|deflate)$/.test(encoding))
    return zlib.createUnzip({ finishFlush: Z_SYNC_FLUSH });
  if (encoding === 'br')
    return zlib.createBrotliDecompress({ finishFlush: BROTLI_OPERATION_FLUSH });
  return encoding === 'zstd' ? zlib.createZstdDecompress?.() : undefined;
}
