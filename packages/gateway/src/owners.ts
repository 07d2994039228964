import { ToolyardError } from '@toolyard/core';

const MOST_REPORTED = 1000;

/** Chooses among the extensions that list one URI, since a client cannot name an extension. */
export class Owners {
  readonly #reported = new Set<string>();

  constructor(private readonly report: (problem: Error) => void) {}

  /** Uses the first that has it, as the gateway's lists do. `among` is set when that was a choice. */
  async use<Value>(use: (extension?: string, among?: string[]) => Promise<Value>): Promise<Value> {
    try {
      return await use();
    } catch (conflict) {
      const isConflict = conflict instanceof ToolyardError && conflict.code === 'NAME_CONFLICT';
      const { extensions, linked } = (isConflict && conflict.details) || {};
      // A client that holds links of two extensions means one of them, and order does not tell which.
      if (!Array.isArray(extensions) || linked) throw conflict;
      const among = extensions.map(String);
      this.#reportOnce(among.join(', '));
      for (const owner of among.slice(0, -1)) {
        try {
          return await use(owner, among);
        } catch (error) {
          if (!(error instanceof ToolyardError && error.code === 'NOT_FOUND')) throw error;
        }
      }
      return use(among.at(-1), among);
    }
  }

  #reportOnce(names: string): void {
    if (this.#reported.has(names)) return;
    if (this.#reported.size >= MOST_REPORTED) this.#reported.clear();
    this.#reported.add(names);
    const message = `The extensions ${names} offer the same resource. A client that has no link from one of them gets the first that has it. Reorder them, or restrict who may read each.`;
    this.report(new ToolyardError('NAME_CONFLICT', message));
  }
}
