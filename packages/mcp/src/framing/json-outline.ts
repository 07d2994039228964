import { isJsonObject, type JsonObject } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';

const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [
  0x22, 0x5c, 0x7b, 0x7d, 0x5b, 0x5d,
];
const MAX_STRING_BYTES = 256;
const MAX_OUTLINE_BYTES = 4096;

/** Follows a JSON object that is too big to hold, and keeps its top level: enough to find its id. */
export class JsonOutline {
  readonly #kept: number[] = [];
  #depth = 0;
  #inString = false;
  #escaped = false;
  #stringStart = 0;
  #stringBytes = 0;

  push(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0;
      if (this.#inString) this.#readInString(byte);
      else if (this.#depth > 0 || byte === OPEN_BRACE) this.#readOutsideString(byte);
    }
  }

  /** The top-level members, with nested values and long strings emptied. */
  read(): JsonObject | undefined {
    try {
      const outline: unknown = parseJson(new TextDecoder().decode(Uint8Array.from(this.#kept)));
      return isJsonObject(outline) ? outline : undefined;
    } catch {
      // The line was no JSON object, and so has no outline.
      return undefined;
    }
  }

  #readInString(byte: number): void {
    if (this.#escaped) this.#escaped = false;
    else if (byte === BACKSLASH) this.#escaped = true;
    else if (byte === QUOTE) this.#inString = false;
    if (this.#depth > 1) return;
    if (++this.#stringBytes === MAX_STRING_BYTES) this.#kept.length = this.#stringStart;
    if (this.#stringBytes < MAX_STRING_BYTES || !this.#inString) this.#keep(byte);
  }

  #readOutsideString(byte: number): void {
    if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) this.#depth--;
    if (this.#depth <= 1) this.#keep(byte);
    if (byte === OPEN_BRACE || byte === OPEN_BRACKET) this.#depth++;
    if (byte === QUOTE) {
      this.#inString = true;
      this.#stringStart = this.#kept.length;
      this.#stringBytes = 0;
    }
  }

  #keep(byte: number): void {
    if (this.#kept.length < MAX_OUTLINE_BYTES) this.#kept.push(byte);
  }
}
