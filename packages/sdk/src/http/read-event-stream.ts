/*! The build includes eventsource-parser. Copyright (c) 2026 Espen Hovlandsdal, MIT License. */
import { ToolyardError } from '@toolyard/core';
import { sleep } from '@toolyard/core/timing';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { BodyReader, HttpResponse } from './http-client.js';
import { tooLarge } from './read-body.js';

/** Room for the field name of the line that is being read, which the parser counts too. */
const FIELD_NAME_CHARS = 'data: '.length;
/** After this many, other work gets a turn, so that a flood slows only its own stream. */
const EVENTS_AT_ONCE = 128;
/** The same for time in the parser, since comments and unfinished events are never counted. */
const TURN_MS = 1;
/** The parser holds far more for a short line than its characters. */
const MAX_DATA_LINES = 2_000_000;
const KEEP_BOM = { ignoreBOM: true };
const WHOLE = new TextDecoder('utf-8', KEEP_BOM);
const HEADER_VALUE = /^[\x20-\x7e]*$/;

/** How to read a stream of server-sent events. */
export interface EventStreamOptions {
  /** A larger event is an error, at the latest when that many characters of it have been read. */
  maxBytes: number;
  /** Makes that error. Default: `TOO_LARGE`. */
  error?: (maxBytes: number) => Error;
  /** Is kept up to date with the last event's id, and the wait that the server asks for. */
  position?: { lastEventId?: string; retryMs?: number };
  /** Gets the events that are not named `message`. */
  onOther?: (event: string, data: string) => void;
}

/** The data of each `message` event, in time linear in its size. Leaving the loop hangs up. */
export async function* readEventStream(
  response: HttpResponse,
  { maxBytes, error = tooLarge, position = {}, onOther }: EventStreamOptions,
): AsyncGenerator<string> {
  const events: EventSourceMessage[] = [];
  let overflowed = false;
  let count = 0;
  let spentMs = 0;
  let dataLines = 0;
  const parser = createParser({
    maxBufferSize: maxBytes + FIELD_NAME_CHARS,
    onEvent: (event) => events.push(event),
    onRetry(retryMs) {
      position.retryMs = retryMs;
    },
    onError({ type }) {
      // The format says to ignore the other errors, which are unknown and malformed fields.
      overflowed ||= type === 'max-buffer-size-exceeded';
    },
  });
  const reader = response.body?.getReader();
  if (!reader) return;
  const padder = new EventPadder();
  let next: Awaited<ReturnType<BodyReader['read']>> | undefined;
  try {
    for (next = await reader.read(); !next.done; next = await reader.read()) {
      const began = performance.now();
      const text = padder.textOf(next.value);
      parser.feed(text);
      dataLines = events.length > 0 ? 0 : dataLines + text.split('\ndata').length - 1;
      spentMs += performance.now() - began;
      for (const { id, event = 'message', data: padded } of events.splice(0)) {
        const data = padded.slice(0, -1);
        if (isLarger(data, maxBytes)) throw error(maxBytes);
        if (id !== undefined && HEADER_VALUE.test(id)) position.lastEventId = id || undefined;
        if (event !== 'message') onOther?.(event, data);
        else if (data.trim() !== '') yield data;
        if (++count % EVENTS_AT_ONCE === 0) await sleep(0);
      }
      if (overflowed) throw error(maxBytes);
      if (dataLines > MAX_DATA_LINES) throw tooManyLines();
      if (spentMs < TURN_MS) continue;
      spentMs = 0;
      await sleep(0);
    }
  } finally {
    if (!next?.done) await Promise.allSettled([reader.cancel()]);
  }
}

function tooManyLines(): ToolyardError {
  const message = `The server sent an event of over ${MAX_DATA_LINES} lines. Ask for less at a time.`;
  return new ToolyardError('TOO_LARGE', message);
}

/**
 * Gives a stream's text with LF for every line end, and an empty `data` line added to each event. The parser
 * would hold back an event that ends in CR, and drop the `id` of one that has no data.
 */
class EventPadder {
  #streaming: InstanceType<typeof TextDecoder> | undefined;
  /** A CRLF or a blank line may begin in the chunk before. */
  #lastChar = '';

  textOf(chunk: Uint8Array): string {
    // Streaming is far slower, and needed only once a chunk may have ended inside a character.
    if ((chunk[chunk.length - 1] ?? 0) >= 0x80)
      this.#streaming ??= new TextDecoder('utf-8', KEEP_BOM);
    const decoded = this.#streaming?.decode(chunk, { stream: true }) ?? WHOLE.decode(chunk);
    if (decoded === '') return '';
    const text = this.#lastChar ? this.#lastChar + decoded : `\n${withoutBom(decoded)}`;
    this.#lastChar = text.slice(-1);
    return text
      .replace(/\r\n?/g, '\n')
      .replace(/\n(?=\n)/g, '\ndata\n')
      .slice(1);
  }
}

function withoutBom(text: string): string {
  return text.startsWith('\ufeff') ? text.slice(1) : text;
}

function isLarger(text: string, maxBytes: number): boolean {
  // A character is at most three bytes of UTF-8, so only a text near the limit needs counting.
  return text.length * 3 > maxBytes && new TextEncoder().encode(text).length > maxBytes;
}
