import { createHash } from 'node:crypto';
import { cacheStore, messageOf, type Store } from '@toolyard/core';
import { z } from 'zod';

const stored = z.object({ version: z.literal(1), float32: z.base64().min(1) });

/** Wraps `embed` so that each text is embedded once for each model, whatever tool it belongs to. */
export function cachingVectors(
  embed: (text: string) => Promise<Float32Array>,
  {
    model,
    store,
    onWarning,
  }: { model: string; store: Store; onWarning?: (message: string) => void },
): (text: string) => Promise<Float32Array> {
  const cache = cacheStore(store);
  let warned = false;
  const warn = (error: unknown) => {
    if (!warned) onWarning?.(`Vectors are not being cached: ${messageOf(error)}`);
    warned = true;
  };
  return async (text) => {
    const key = `search/vector/${createHash('sha256').update(`${model}\n${text}`).digest('hex')}`;
    const known = stored.safeParse(await cache.get(key).catch(warn));
    if (known.success) return decode(known.data.float32);
    const vector = await embed(text);
    await cache.set(key, { version: 1, float32: encode(vector) }).catch(warn);
    return vector;
  };
}

function encode(vector: Float32Array): string {
  const bytes = Buffer.alloc(vector.length * 4);
  for (const [index, value] of vector.entries()) bytes.writeFloatLE(value, index * 4);
  return bytes.toString('base64');
}

function decode(base64: string): Float32Array {
  const bytes = Buffer.from(base64, 'base64');
  return Float32Array.from({ length: bytes.length >> 2 }, (_, index) =>
    bytes.readFloatLE(index * 4),
  );
}
