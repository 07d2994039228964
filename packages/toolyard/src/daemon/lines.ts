import { ToolyardError } from '@toolyard/core/errors';

const NEWLINE = 10;
/** Twice the largest message that is taken from a server or a client. */
const LONGEST_BYTES = 256 * 2 ** 20;

/** Cuts a stream's chunks into lines, each with its newline. */
export class Lines {
  #parts: Buffer[] = [];
  #bytes = 0;

  constructor(public longestBytes = LONGEST_BYTES) {}

  /** Gives the lines that this chunk completes, and throws if one grows too long. */
  push(chunk: Buffer): Buffer[] {
    const lines: Buffer[] = [];
    let start = 0;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, start)) {
      lines.push(Buffer.concat([...this.#parts, chunk.subarray(start, at + 1)]));
      this.#parts = [];
      this.#bytes = 0;
      start = at + 1;
    }
    if (start < chunk.length) this.#parts.push(chunk.subarray(start));
    this.#bytes += chunk.length - start;
    if (this.#bytes <= this.longestBytes) return lines;
    const message = `A message is larger than ${this.longestBytes} bytes. Send less at a time.`;
    throw new ToolyardError('TOO_LARGE', message);
  }

  /** The last line, if it had no newline. */
  end(): Buffer[] {
    return this.#bytes > 0 ? this.push(Buffer.of(NEWLINE)) : [];
  }
}
