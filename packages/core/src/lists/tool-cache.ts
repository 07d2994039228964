import { askedWaitMs } from '../timing/asked-wait.js';
import { backOffMs, startTimer } from '../timing/timers.js';
import type { Listing } from './listing.js';

/** An extension that changes during every fetch gets its newest list offered, but still stale. */
const MOST_ROUNDS = 10;
const FIRST_DELAY_MS = 20;
const LONGEST_DELAY_MS = 5000;
/** An expired list is probably still right, so its users wait only this long for the next. */
export const EXPIRED_WAIT_MS = 1000;

interface Source {
  fetch(): Promise<Listing>;
  stored(list: Listing): void;
  failed(error: unknown): void;
}

/** Keeps one connection's list fresh: one fetch at a time, stored only if nothing changed since. */
export class ToolCache {
  /** When the fetch under way began, on the monotonic clock. */
  fetchingSince = 0;
  #version = 1;
  #storedVersion = 0;
  #fetching: Promise<void> | undefined;
  #cancelTimer: (() => void) | undefined;
  /** How many changes in a row came right after a fetch. */
  #quickChanges = 0;
  #fetchedAt = Number.NEGATIVE_INFINITY;
  /** Until when the extension has asked not to be listed again. */
  #restsUntil = 0;
  #expired = false;
  #stopped = false;

  constructor(private readonly source: Source) {}

  /** True when it is known to have changed. */
  get changed(): boolean {
    return this.#storedVersion !== this.#version && !this.#stopped;
  }

  get stale(): boolean {
    return this.changed || (this.#expired && !this.#stopped);
  }

  /** Notes that it may have changed. Nothing is fetched until somebody asks. */
  expire(): void {
    this.#expired = true;
  }

  /** Notes a change. A burst of them shares one fetch, made soon even if nobody asks. */
  invalidate(): void {
    this.#version++;
    if (this.#storedVersion > 0 && !this.#fetching) this.#refreshSoon();
  }

  /** Rejects if the fetch fails, and then the list stays stale. */
  load(): Promise<void> {
    this.#fetching ??= this.#fetchUntilCurrent().finally(() => {
      this.#fetching = undefined;
      this.#fetchedAt = performance.now();
      this.#expired = false;
      if (this.changed && this.#storedVersion > 0) this.#refreshSoon();
    });
    return this.#fetching;
  }

  /** Like `load`, but a failure is reported to the source, and a wait that it asks for is kept. */
  async refresh(): Promise<void> {
    if (performance.now() < this.#restsUntil) return this.#refreshSoon();
    return this.load().catch((error) => {
      this.#restsUntil = performance.now() + (askedWaitMs(error) ?? 0);
      if (!this.#stopped) this.source.failed(error);
    });
  }

  stop(): void {
    this.#stopped = true;
    this.#cancelTimer?.();
  }

  async #fetchUntilCurrent(): Promise<void> {
    this.fetchingSince = performance.now();
    for (let round = 1; this.stale; round++) {
      const version = this.#version;
      const list = await this.source.fetch();
      if (this.#stopped) return;
      if (version === this.#version || round === MOST_ROUNDS) {
        this.#storedVersion = version;
        this.source.stored(list);
        return;
      }
    }
  }

  #refreshSoon(): void {
    if (this.#cancelTimer || this.#stopped) return;
    // An extension that announces a change after every list must not keep us spinning.
    const quick = performance.now() - this.#fetchedAt < FIRST_DELAY_MS * 5;
    this.#quickChanges = quick ? this.#quickChanges + 1 : 0;
    const refresh = (): void => {
      this.#cancelTimer = undefined;
      if (this.stale) void this.refresh();
    };
    const delayMs = backOffMs(this.#quickChanges, FIRST_DELAY_MS, LONGEST_DELAY_MS);
    const restMs = this.#restsUntil - performance.now();
    this.#cancelTimer = startTimer(Math.max(delayMs, restMs), refresh, { unref: true });
  }
}
