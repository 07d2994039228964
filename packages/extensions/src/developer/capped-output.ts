const HEAD_CHARACTERS = 20_000;
const TAIL_CHARACTERS = 30_000;

/** The beginning and the end of an output of any length. */
export class CappedOutput {
  #head = '';
  #tail = '';
  #length = 0;

  get truncated(): boolean {
    return this.#length > HEAD_CHARACTERS + TAIL_CHARACTERS;
  }

  add(text: string): void {
    const room = HEAD_CHARACTERS - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail = (this.#tail + text.slice(room)).slice(-TAIL_CHARACTERS);
    this.#length += text.length;
  }

  toString(): string {
    if (!this.truncated) return this.#head + this.#tail;
    const omitted = this.#length - HEAD_CHARACTERS - TAIL_CHARACTERS;
    const head = this.#head.replace(/[\ud800-\udbff]$/, '');
    return `${head}\n[Output truncated: ${omitted} characters left out]\n${wholeFrom(this.#tail)}`;
  }
}

/** A text without the half character with which a cut may have made it begin. */
export function wholeFrom(text: string): string {
  return text.replace(/^[\udc00-\udfff]/, '');
}
