import { ToolyardError } from '@toolyard/core';
import { readBody } from '@toolyard/sdk/http';

/** The chunks of a body. Leaving the loop early hangs up on the rest. */
export async function* chunksOf(response: Response): AsyncGenerator<Uint8Array> {
  const reader = response.body?.getReader();
  if (!reader) return;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await Promise.allSettled([reader.cancel()]);
  }
}

/** Hangs up on a body that is of no interest, so that it does not matter whether it was whole. */
export async function discard(response: Response): Promise<void> {
  await Promise.allSettled([response.body?.cancel()]);
}

/** The whole body as text, or `TOO_LARGE` as soon as it is known to pass `maxBytes`. */
export async function readText(response: Response, maxBytes: number): Promise<string> {
  return new TextDecoder().decode(await readBody(response, maxBytes, tooLarge));
}

/** The text of UTF-8 that came in pieces, without a byte order mark. */
export function decode(pieces: readonly Uint8Array[]): string {
  if (pieces.length < 2) return new TextDecoder().decode(pieces[0]);
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return new TextDecoder().decode(whole);
}

export function tooLarge(limitBytes: number): ToolyardError {
  return new ToolyardError(
    'TOO_LARGE',
    `The server's answer is larger than the limit of ${limitBytes} bytes. Ask for less, or ` +
      'raise maxMessageBytes.',
    { details: { limitBytes } },
  );
}

/** The media type of a response, without its parameters. */
export function mediaTypeOf(response: Response): string {
  return (response.headers.get('content-type') ?? '').replace(/;.*/, '').trim().toLowerCase();
}
