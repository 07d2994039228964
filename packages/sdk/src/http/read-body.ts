import { ToolyardError } from '@toolyard/core';
import type { HttpResponse } from './http-client.js';

/**
 * Reads a whole body, and hangs up as soon as it is known to pass `maxBytes`. `error` makes what is
 * thrown then; by default it is `TOO_LARGE`.
 */
export async function readBody(
  response: HttpResponse,
  maxBytes: number,
  error: (maxBytes: number) => Error = tooLarge,
): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  if (!reader) return new Uint8Array();
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    if (Number(response.headers.get('content-length')) > maxBytes) throw error(maxBytes);
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      if (size > maxBytes) throw error(maxBytes);
      chunks.push(next.value);
    }
  } catch (thrown) {
    // Cancelling a stream that has failed rejects with the error that is already on its way.
    await Promise.allSettled([reader.cancel()]);
    throw thrown;
  }
  if (chunks.length === 1 && chunks[0]) return chunks[0];
  const whole = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

export function tooLarge(limitBytes: number): ToolyardError {
  const limit = limitBytes % 2 ** 20 ? `${limitBytes} bytes` : `${limitBytes / 2 ** 20} MiB`;
  return new ToolyardError('TOO_LARGE', `The answer is larger than ${limit}.`, {
    details: { limitBytes },
  });
}
