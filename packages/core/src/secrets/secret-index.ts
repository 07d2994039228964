/** Up to so many, a search for each is quicker than a walk through the text. */
const FEW = 128;

/** Finds the secrets in a text, in a time that hardly grows with the number of callers who have one. */
export class SecretIndex {
  readonly #all: string[];
  readonly #byEnd = new Map<string, string[]>();

  /** No secret is shorter than `endLength`. They are told by their ends, since tokens begin alike. */
  constructor(
    secrets: Iterable<string>,
    private readonly endLength: number,
  ) {
    this.#all = [...secrets];
    for (const secret of this.#all.length > FEW ? this.#all : []) {
      const end = secret.slice(-endLength);
      const alike = this.#byEnd.get(end);
      if (alike) alike.push(secret);
      else this.#byEnd.set(end, [secret]);
    }
  }

  /** Those that the text has, the longest first. */
  within(text: string): string[] {
    const likely = this.#all.length > FEW ? this.#endingIn(text) : this.#all;
    return likely.filter((secret) => text.includes(secret)).sort((a, b) => b.length - a.length);
  }

  #endingIn(text: string): string[] {
    const found = new Set<string[]>();
    for (let end = this.endLength; end <= text.length; end++) {
      const alike = this.#byEnd.get(text.slice(end - this.endLength, end));
      if (alike) found.add(alike);
    }
    return [...found].flat();
  }
}
