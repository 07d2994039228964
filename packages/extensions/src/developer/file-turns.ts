/** Lets one change at a time at each file, whichever instance makes it. */
export class FileTurns {
  readonly #last = new Map<string, Promise<unknown>>();

  async take<Result>(file: string, change: () => Promise<Result>): Promise<Result> {
    const result = (this.#last.get(file) ?? Promise.resolve()).then(change, change);
    this.#last.set(file, result);
    try {
      return await result;
    } finally {
      if (this.#last.get(file) === result) this.#last.delete(file);
    }
  }
}
