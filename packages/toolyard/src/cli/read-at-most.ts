import { addAbortSignal, type Readable } from 'node:stream';

/** All the bytes of a stream, or `undefined` as soon as there are more than `most`. */
export async function readAtMost(
  stream: Readable,
  most: number,
  signal: AbortSignal,
): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of addAbortSignal(signal, stream)) {
    size += chunk.length;
    if (size > most) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
