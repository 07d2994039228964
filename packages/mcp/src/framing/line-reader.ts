import type { JsonObject } from '@toolyard/core';
import { JsonOutline } from './json-outline.js';

const NEWLINE = 0x0a;

/** The longest line that is read unless another limit is given. */
export const DEFAULT_MAX_BYTES = 128 * 1024 * 1024;

/** Options of `lineReader`. */
export interface LineReaderOptions {
  /** Gets each line that is not empty, without its LF or CRLF. */
  onLine(text: string): void;
  /** Hears of a dropped line. If that was a JSON object, `outline` has its short top-level values. */
  onTooLong?(outline: JsonObject | undefined): void;
  /** A longer line is dropped as it comes, and is never held whole. Default 128 MiB. */
  maxBytes?: number;
}

/** Takes the bytes of a stream. */
export interface LineReader {
  /** The chunk may be kept, so it must not be changed afterwards. */
  push(chunk: Uint8Array): void;
  /** Delivers a last line that has no newline. */
  end(): void;
}

/** Splits UTF-8 bytes into lines, in time that is linear however the chunks fall. */
export function lineReader(options: LineReaderOptions): LineReader {
  const { onLine, onTooLong, maxBytes = DEFAULT_MAX_BYTES } = options;
  const decoder = new TextDecoder();
  let parts: Uint8Array[] = [];
  let bytes = 0;
  let dropped: JsonOutline | undefined;

  function hold(part: Uint8Array): void {
    parts.push(part);
    bytes += part.length;
    if (bytes <= maxBytes) return;
    dropped ??= new JsonOutline();
    for (const held of parts) dropped.push(held);
    parts = [];
  }

  function finishHeld(): void {
    const outline = dropped;
    const text = outline ? '' : decoder.decode(join(parts, bytes));
    parts = [];
    bytes = 0;
    dropped = undefined;
    if (outline) onTooLong?.(outline.read());
    else deliver(text);
  }

  function deliver(line: string): void {
    const text = line.endsWith('\r') ? line.slice(0, -1) : line;
    if (text !== '') onLine(text);
  }

  function deliverWholeLines(text: string): void {
    for (let start = 0; start < text.length; ) {
      const end = text.indexOf('\n', start);
      deliver(text.slice(start, end));
      start = end + 1;
    }
  }

  return {
    push(chunk) {
      // Most chunks are whole lines, and one decoding serves them all.
      if (bytes === 0 && chunk.length <= maxBytes && chunk[chunk.length - 1] === NEWLINE) {
        return deliverWholeLines(decoder.decode(chunk));
      }
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        hold(chunk.subarray(start, end));
        finishHeld();
        start = end + 1;
      }
      if (start < chunk.length) hold(chunk.subarray(start));
    },
    end: finishHeld,
  };
}

function join(parts: readonly Uint8Array[], bytes: number): Uint8Array | undefined {
  if (parts.length <= 1) return parts[0];
  const whole = new Uint8Array(bytes);
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
