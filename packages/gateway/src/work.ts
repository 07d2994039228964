import { setImmediate as nextTurn } from 'node:timers/promises';

/** Counts what a closing gateway has to wait for. */
export class Work {
  #count = 0;
  readonly #waiters = new Set<() => void>();

  begin(): void {
    this.#count++;
  }

  end(): void {
    if (--this.#count > 0 || this.#waiters.size === 0) return;
    for (const wake of this.#waiters) wake();
    this.#waiters.clear();
  }

  /** Resolves when nothing has been under way for a turn of the loop. */
  async done(): Promise<void> {
    do {
      if (this.#count > 0) await new Promise<void>((resolve) => this.#waiters.add(resolve));
      await nextTurn();
    } while (this.#count > 0);
  }
}
