import { untilAborted } from '@toolyard/core/timing';

/** Lets a number of jobs run at once. The rest wait in order, and leave the line when they abort. */
export class Slots {
  #free: number;
  readonly #line = new Set<() => void>();

  constructor(count: number) {
    this.#free = count;
  }

  get waiting(): number {
    return this.#line.size;
  }

  async run(signal: AbortSignal, job: () => Promise<void>): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await this.#turn(signal);
    try {
      signal.throwIfAborted();
      await job();
    } finally {
      this.#release();
    }
  }

  async #turn(signal: AbortSignal): Promise<void> {
    let admit = (): void => {};
    const admitted = new Promise<void>((resolve) => {
      admit = resolve;
    });
    this.#line.add(admit);
    try {
      await untilAborted(signal, admitted);
    } catch (error) {
      // It may have been given a slot in the moment in which it aborted.
      if (!this.#line.delete(admit)) this.#release();
      throw error;
    }
  }

  #release(): void {
    const [next] = this.#line;
    if (!next) return void this.#free++;
    this.#line.delete(next);
    next();
  }
}
