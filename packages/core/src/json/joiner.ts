const MOST_PIECES = 4096;

/** Joins pieces as they come, since a million small strings take many times the memory of their text. */
export class Joiner {
  count = 0;
  readonly #pieces: string[] = [];
  #joined = '';

  constructor(private readonly separator: string) {}

  add(piece: string): void {
    if (this.#pieces.length === MOST_PIECES)
      this.#joined += this.#pieces.splice(0).join(this.separator) + this.separator;
    this.#pieces.push(piece);
    this.count++;
  }

  text(): string {
    return this.#joined + this.#pieces.join(this.separator);
  }
}
