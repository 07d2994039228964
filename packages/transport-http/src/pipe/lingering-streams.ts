import { startTimer } from '@toolyard/core/timing';

const SWEEP_MS = 500;

/**
 * Hangs up on streams that stay open after their answer, within a second. One that ends by itself
 * keeps its socket. Nearly all do so at once, which is why they do not get a timer each.
 */
export class LingeringStreams {
  /** How to hang up on each, and whether a sweep has passed it already. */
  readonly #streams = new Map<() => void, boolean>();
  #isSweepDue = false;

  add(hangUp: () => void): void {
    this.#streams.set(hangUp, false);
    if (!this.#isSweepDue) this.#sweepLater();
  }

  delete(hangUp: () => void): void {
    this.#streams.delete(hangUp);
  }

  #sweepLater(): void {
    this.#isSweepDue = true;
    startTimer(SWEEP_MS, () => this.#sweep(), { unref: true });
  }

  #sweep(): void {
    this.#isSweepDue = false;
    for (const [hangUp, wasPassed] of this.#streams) {
      this.#streams.set(hangUp, true);
      if (wasPassed) hangUp();
    }
    if (this.#streams.size > 0) this.#sweepLater();
  }
}
