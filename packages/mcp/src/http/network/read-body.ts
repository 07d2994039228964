import { ToolyardError } from '@toolyard/core';
import { type HttpResponse, readBody } from '@toolyard/sdk/http';

const UTF8 = new TextDecoder();

/** Hangs up on a body that is of no interest, so that it does not matter whether it was whole. */
export async function discardBody(response: HttpResponse): Promise<void> {
  await Promise.allSettled([response.body?.cancel()]);
}

/** The whole body as text, or `TOO_LARGE` as soon as it is known to pass `maxBytes`. */
export async function readText(response: HttpResponse, maxBytes: number): Promise<string> {
  return UTF8.decode(await readBody(response, maxBytes, tooLarge));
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
export function mediaTypeOf(response: HttpResponse): string {
  const type = response.headers.get('content-type') ?? '';
  const end = type.indexOf(';');
  return (end < 0 ? type : type.slice(0, end)).trim().toLowerCase();
}
