const MAX_BYTES = 4096;

/** The end of what a process wrote to stderr, in bounded memory. */
export class StderrTail {
  #bytes = Buffer.alloc(0);
  #cut = false;

  push(chunk: Uint8Array): void {
    this.#cut ||= this.#bytes.length + chunk.length > MAX_BYTES;
    this.#bytes = Buffer.concat([this.#bytes, chunk.subarray(-MAX_BYTES)]).subarray(-MAX_BYTES);
  }

  /** The text, without colours. */
  toString(): string {
    const text = withoutColours(this.#bytes.toString()).replaceAll('\r\n', '\n').trimEnd();
    if (!this.#cut) return text;
    // The cut may have halved a secret, and a half is not recognised and masked.
    const firstBreak = text.indexOf('\n');
    return `…${text.slice(firstBreak === -1 ? -MAX_BYTES / 4 : firstBreak)}`;
  }
}

function withoutColours(text: string): string {
  return process.getBuiltinModule('node:util').stripVTControlCharacters(text);
}
