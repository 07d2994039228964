/** A condition variable: waiters give a test, which is run again at each `notify`. */
export class Condition {
  readonly #waiters = new Set<() => void>();

  /** Resolves as soon as `test` passes. */
  until(test: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!test()) return;
        this.#waiters.delete(check);
        resolve();
      };
      this.#waiters.add(check);
      check();
    });
  }

  notify(): void {
    for (const check of this.#waiters) check();
  }
}

/** Runs operations one after another. A failure reaches its own caller and stops no other. */
export class SerialQueue {
  #tail: Promise<unknown> = Promise.resolve();

  run<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.#tail.then(operation);
    this.#tail = Promise.allSettled([result]).then(() => undefined);
    return result;
  }
}

/** Work that nobody awaits now, but that has to be waited for later. */
export class BackgroundWork {
  readonly #pending = new Set<Promise<unknown>>();

  get busy(): boolean {
    return this.#pending.size > 0;
  }

  add(work: Promise<unknown>): void {
    const tracked: Promise<unknown> = Promise.allSettled([work]).then(() =>
      this.#pending.delete(tracked),
    );
    this.#pending.add(tracked);
  }

  /** Resolves when any one piece of the work has ended. */
  async next(): Promise<void> {
    if (this.busy) await Promise.race(this.#pending);
  }

  async done(): Promise<void> {
    while (this.busy) await Promise.all(this.#pending);
  }
}
