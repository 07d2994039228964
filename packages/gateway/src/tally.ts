/** Callers that hold nothing are forgotten once there are this many more than at the last sweep. */
const SWEEP_EVERY = 1000;

/** How much of something each caller holds. */
export class Tally {
  readonly #held = new Map<string, number>();
  #sweepAt = SWEEP_EVERY;

  of(owner: string): number {
    return this.#held.get(owner) ?? 0;
  }

  /** A count of 0 stays for now, since deleting it would make the map anew for each request. */
  add(owner: string, amount: number): void {
    this.#held.set(owner, this.of(owner) + amount);
    if (this.#held.size < this.#sweepAt) return;
    for (const [other, held] of this.#held) if (held === 0) this.#held.delete(other);
    this.#sweepAt = this.#held.size + SWEEP_EVERY;
  }
}
