/** Past it the quietest caller is forgotten, which only gives it a full bucket early. */
const MAX_BUCKETS = 100_000;

/** A token bucket for each key, which fills up evenly over one window. */
export class RateLimit {
  #rate: number;
  #windowMs: number;
  /** In the order of their last use. */
  readonly #buckets = new Map<string, { tokens: number; at: number }>();

  constructor(rate: number, windowMs: number) {
    this.#rate = rate;
    this.#windowMs = windowMs;
  }

  /** Changes the limit. What each key has used still counts. */
  resize(rate: number, windowMs: number): void {
    if (rate !== this.#rate) {
      for (const bucket of this.#buckets.values())
        bucket.tokens = Math.max(0, bucket.tokens + rate - this.#rate);
    }
    this.#rate = rate;
    this.#windowMs = windowMs;
  }

  /** Takes a token and returns 0, or returns the milliseconds until there is one. */
  take(key: string, now = performance.now()): number {
    for (const [oldest, { at }] of this.#buckets) {
      if (now - at < this.#windowMs && this.#buckets.size < MAX_BUCKETS) break;
      this.#buckets.delete(oldest);
    }
    const perMs = this.#rate / this.#windowMs;
    const last = this.#buckets.get(key);
    const tokens = last ? Math.min(this.#rate, last.tokens + (now - last.at) * perMs) : this.#rate;
    if (tokens < 1) return Math.ceil((1 - tokens) / perMs);
    this.#buckets.delete(key);
    this.#buckets.set(key, { tokens: tokens - 1, at: now });
    return 0;
  }
}
