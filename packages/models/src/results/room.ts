import { truncateText } from '@toolyard/sdk';
import type { Size } from './image-header.js';
import type { Image } from './read-image.js';
import type { ResultRules } from './result-rules.js';

/** A result keeps this much of its text however full the reply is. */
const MIN_TEXT_BYTES = 4096;
const NOTICE_CHARS = 200;

/** What is left of a provider's limits for the results that answer one reply. */
export class Room {
  #bytes: number;
  #images = 0;
  #longestSide = 0;

  constructor(readonly rules: ResultRules) {
    this.#bytes = rules.maxBytes;
  }

  /** Makes room for an image, or gives the reason why there is none. */
  admit({ data, width, height }: Image & Size): string | undefined {
    const { maxImages, crowd } = this.rules;
    const side = Math.max(this.#longestSide, width, height);
    const limit = crowd && side > crowd.side ? crowd.images : maxImages;
    if (this.#images >= limit) return `only ${limit} such images fit in a request. Ask for fewer`;
    if (data.length > this.#bytes) return 'the results are too large together. Ask for fewer';
    this.#images++;
    this.#longestSide = side;
    this.#bytes -= data.length;
    return undefined;
  }

  /** The text, or as much of it as fits and a line that says so. */
  fit(text: string): string {
    const allowed = Math.max(this.#bytes, MIN_TEXT_BYTES);
    const { maxTextChars } = this.rules;
    let kept = text.length > maxTextChars ? truncateText(text, maxTextChars - NOTICE_CHARS) : text;
    let bytes = bytesInRequest(kept);
    while (bytes > allowed) {
      kept = truncateText(kept, Math.floor((0.95 * kept.length * allowed) / bytes));
      bytes = bytesInRequest(kept);
    }
    this.#bytes -= bytes;
    if (kept.length === text.length) return text;
    return `${kept}\n[The last ${text.length - kept.length} characters were left out: the result is too large. Ask for less at a time.]`;
  }
}

function bytesInRequest(text: string): number {
  return new TextEncoder().encode(JSON.stringify(text)).length;
}
