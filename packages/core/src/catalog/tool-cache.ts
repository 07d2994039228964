import { keepAlive, startTimer, type Timer } from '../waiting.js';

/** An extension that changes during every fetch gets its newest list offered, but still stale. */
const MOST_ROUNDS = 10;
const FIRST_DELAY_MS = 20;
const LONGEST_DELAY_MS = 5000;

interface Source<List> {
  fetch(): Promise<List>;
  stored(list: List): void;
  failed(error: unknown): void;
}

/** Keeps one connection's list fresh: one fetch at a time, stored only if nothing changed since. */
export class ToolCache<List> {
  /** When the fetch under way began, on the monotonic clock. */
  fetchingSince = 0;
  readonly #source: Source<List>;
  #version = 1;
  #storedVersion = 0;
  #flight: Promise<void> | undefined;
  #timer: Timer | undefined;
  #delayMs = FIRST_DELAY_MS;
  #fetchedAt = Number.NEGATIVE_INFINITY;
  #stopped = false;

  constructor(source: Source<List>) {
    this.#source = source;
  }

  get stale(): boolean {
    return this.#storedVersion !== this.#version && !this.#stopped;
  }

  /** Notes a change. A burst of them shares one fetch, made soon even if nobody asks. */
  invalidate(): void {
    this.#version++;
    if (this.#storedVersion > 0 && !this.#flight) this.#refreshSoon();
  }

  /** Rejects if the fetch fails, and then the list stays stale. */
  load(): Promise<void> {
    this.#flight ??= this.#fetchUntilCurrent().finally(() => {
      this.#flight = undefined;
      this.#fetchedAt = performance.now();
      if (this.stale && this.#storedVersion > 0) this.#refreshSoon();
    });
    return this.#flight;
  }

  /** Like `load`, but a failure is reported to the source. */
  refresh(): Promise<void> {
    return this.load().catch((error) => {
      if (!this.#stopped) this.#source.failed(error);
    });
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  async #fetchUntilCurrent(): Promise<void> {
    this.fetchingSince = performance.now();
    for (let round = 1; this.stale; round++) {
      const version = this.#version;
      const list = await this.#source.fetch();
      if (this.#stopped) return;
      if (version === this.#version || round === MOST_ROUNDS) {
        this.#storedVersion = version;
        this.#source.stored(list);
        return;
      }
    }
  }

  #refreshSoon(): void {
    if (this.#timer !== undefined || this.#stopped) return;
    // An extension that announces a change after every list must not keep us spinning.
    const restless = performance.now() - this.#fetchedAt < FIRST_DELAY_MS * 5;
    this.#delayMs = restless ? Math.min(this.#delayMs * 2, LONGEST_DELAY_MS) : FIRST_DELAY_MS;
    this.#timer = startTimer(this.#delayMs, () => {
      this.#timer = undefined;
      if (this.stale) void this.refresh();
    });
    keepAlive(this.#timer, false);
  }
}
