import type { Transform } from 'node:stream';
import type * as Zlib from 'node:zlib';
import { ToolyardError } from '@toolyard/core';
import type { BodyReader, HttpResponse } from './http-client.js';

type Body = NonNullable<HttpResponse['body']>;
type Chunks = AsyncIterable<Uint8Array>;

export const ACCEPTED_ENCODINGS = 'gzip, br';
/** An entry's own `Accept-Encoding` may ask for more than ours does. */
const KNOWN = /^((x-)?gzip|deflate|br|zstd)$/;
const MAX_LAYERS = 5;

/** A body without its `Content-Encoding`. One that is unknown, such as `identity` or `utf-8`, is ignored. */
export function decompressed(body: Body, encodings: string, signal: AbortSignal): Body {
  const layers = encodings
    .toLowerCase()
    .split(/\s*,\s*/)
    .filter((encoding) => KNOWN.test(encoding));
  if (layers.length === 0) return body;
  const chunks = layers.slice(-MAX_LAYERS).reduceRight(unpacked, chunksOf(body.getReader()));
  const cancel = async (): Promise<void> => {
    await body.cancel();
    await chunks.return();
  };
  const read: BodyReader['read'] = async () => {
    // Unpacking may go on long after the request has ended.
    signal.throwIfAborted();
    const { done, value } = await chunks.next();
    return done ? { done } : { done: false, value };
  };
  return { getReader: () => ({ read, cancel }), cancel };
}

async function* chunksOf(reader: BodyReader): AsyncGenerator<Uint8Array, void> {
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

async function* unpacked(
  source: AsyncGenerator<Uint8Array, void>,
  encoding: string,
): AsyncGenerator<Uint8Array, void> {
  const first = await source.next();
  if (first.done) return;
  let broken: { error: unknown } | undefined;
  // What came before a break is unpacked first: it may hold the whole answer.
  async function* untilBreak(head: Uint8Array): Chunks {
    try {
      yield head;
      yield* source;
    } catch (error) {
      broken = { error };
    }
  }
  const { pipeline } = process.getBuiltinModule('node:stream');
  // Its own failure reaches the reader through the decoder.
  yield* pipeline(untilBreak(first.value), decoderOf(encoding, first.value), () => {});
  if (broken) throw broken.error;
}

function decoderOf(encoding: string, [firstByte = 0]: Uint8Array): Transform {
  // Not imported, since this module is also bundled for browsers.
  const zlib: typeof Zlib & { createZstdDecompress?(): Transform } =
    process.getBuiltinModule('node:zlib');
  // A stream of events is often ended without the encoding's own ending.
  const { BROTLI_OPERATION_FLUSH, Z_SYNC_FLUSH } = zlib.constants;
  if (encoding === 'br')
    return zlib.createBrotliDecompress({ finishFlush: BROTLI_OPERATION_FLUSH });
  if (encoding === 'zstd') {
    if (zlib.createZstdDecompress) return zlib.createZstdDecompress();
    const message =
      'The answer is compressed with zstd, which this version of Node cannot read. Remove zstd from the Accept-Encoding header, or use Node 22.15 or later.';
    throw new ToolyardError('PROTOCOL', message);
  }
  // Some servers leave zlib's header out of `deflate`, and some send gzip under that name.
  const isRaw = encoding === 'deflate' && (firstByte & 0x0f) !== 8 && firstByte !== 0x1f;
  return (isRaw ? zlib.createInflateRaw : zlib.createUnzip)({ finishFlush: Z_SYNC_FLUSH });
}
