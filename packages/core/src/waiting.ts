/** Timers overflow past this and fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export type Timer = ReturnType<typeof setTimeout>;

export function startTimer(ms: number, fire: () => void): Timer {
  return setTimeout(fire, Math.min(Math.max(ms, 0), LONGEST_TIMER_MS));
}

/** Says whether a timer keeps Node running. A browser's timers are plain numbers. */
export function keepAlive(timer: Timer | undefined, alive: boolean): void {
  if (typeof timer !== 'object') return;
  if (alive) timer.ref();
  else timer.unref();
}

/** Waits for `work` to settle, either way, for at most `ms`. Resolves with whether it did. */
export function settlesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = startTimer(ms, () => resolve(false));
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(settled, settled);
  });
}

/** Follows `work` until the signal aborts, and then rejects with the signal's reason. */
export function untilAborted<Value>(signal: AbortSignal, work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Lets any number of waiters know of the next time something happens. */
export class Pulse {
  #next: Promise<void> | undefined;
  #fire: (() => void) | undefined;

  next(): Promise<void> {
    this.#next ??= new Promise((resolve) => {
      this.#fire = resolve;
    });
    return this.#next;
  }

  fire(): void {
    const fire = this.#fire;
    this.#next = undefined;
    this.#fire = undefined;
    fire?.();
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

/** Work that goes on in the background and that closing has to wait for. */
export class BackgroundWork {
  readonly #pending = new Set<Promise<unknown>>();

  add(work: Promise<unknown>): void {
    const tracked: Promise<unknown> = Promise.allSettled([work]).then(() =>
      this.#pending.delete(tracked),
    );
    this.#pending.add(tracked);
  }

  async done(): Promise<void> {
    while (this.#pending.size > 0) await Promise.all(this.#pending);
  }
}
