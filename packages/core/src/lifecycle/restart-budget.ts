import type { RestartOptions } from '../contract/manager-options.js';

/** Calls may try a failed extension this often in a row before they too have to back off. */
const FREE_REVIVALS = 2;
/** Calls are waiting during this pause, so it stays short. */
const LONGEST_PAUSE_MS = 1000;

/** Decides whether and when an extension that went down is started again. */
export class RestartBudget {
  readonly #options: Required<RestartOptions>;
  #attempts = 0;
  #failures = 0;
  #upSince = Number.POSITIVE_INFINITY;
  #reviveAt = 0;
  #pauseUntil = 0;

  constructor({
    attempts = 5,
    delayMs = 100,
    maxDelayMs = 10_000,
    steadyMs = 30_000,
  }: RestartOptions = {}) {
    this.#options = { attempts, delayMs, maxDelayMs, steadyMs };
  }

  /** Whether a call may start the failed extension now. */
  get mayRevive(): boolean {
    return performance.now() >= this.#reviveAt;
  }

  /** How long such a start has to wait, when the extension keeps coming up only to crash again. */
  get pauseMs(): number {
    return this.#pauseUntil - performance.now();
  }

  reset(): void {
    this.#pauseUntil = 0;
    this.#attempts = 0;
    this.#failures = 0;
  }

  started(): void {
    this.#upSince = performance.now();
    this.#failures = 0;
  }

  /** The wait before the next restart, or `undefined` when the budget is spent. */
  nextDelayMs(): number | undefined {
    if (performance.now() - this.#upSince >= this.#options.steadyMs) this.#attempts = 0;
    this.#upSince = Number.POSITIVE_INFINITY;
    const attempt = this.#attempts++;
    if (attempt < this.#options.attempts) return this.#backOff(attempt);
    const excess = attempt - this.#options.attempts - FREE_REVIVALS;
    if (excess >= 0)
      this.#pauseUntil = performance.now() + Math.min(this.#backOff(excess), LONGEST_PAUSE_MS);
    return undefined;
  }

  failed(): void {
    const excess = this.#failures++ - FREE_REVIVALS;
    this.#reviveAt = excess < 0 ? 0 : performance.now() + this.#backOff(excess);
  }

  #backOff(step: number): number {
    return Math.min(this.#options.delayMs * 2 ** step, this.#options.maxDelayMs);
  }
}
