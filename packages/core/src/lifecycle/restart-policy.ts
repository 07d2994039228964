import type { RestartOptions } from '../contract/index.js';
import { backOffMs } from '../timing/timers.js';

/** Calls may start a failed extension this often in a row before they too have to back off. */
const FREE_STARTS = 2;
/** Calls are waiting during this delay, so it stays short. */
const LONGEST_CALL_DELAY_MS = 1000;
const LONGEST_RETRY_FACTOR = 60;

/** Decides whether and when an extension that went down is started again. */
export class RestartPolicy {
  readonly #options: Required<RestartOptions>;
  #crashes = 0;
  #failures = 0;
  #retries = 0;
  /** These three are on the monotonic clock. */
  #upSince = Number.POSITIVE_INFINITY;
  #refuseCallsUntil = 0;
  #delayCallsUntil = 0;

  constructor({
    attempts = 5,
    delayMs = 100,
    maxDelayMs = 10_000,
    steadyMs = 30_000,
    retryMs = 5000,
  }: RestartOptions = {}) {
    this.#options = { attempts, delayMs, maxDelayMs, steadyMs, retryMs };
  }

  reset(): void {
    this.#delayCallsUntil = 0;
    this.#crashes = 0;
    this.#failures = 0;
    this.#retries = 0;
  }

  started(): void {
    this.#upSince = performance.now();
    this.#failures = 0;
  }

  /**
   * Counts a crash or failed restart, and gives the wait before the next, if attempts are left. Calls
   * wait too, so there is none if the server has asked for more than `maxDelayMs`.
   */
  crashed(askedMs = 0): number | undefined {
    const { attempts, steadyMs, maxDelayMs } = this.#options;
    if (performance.now() - this.#upSince >= steadyMs) this.reset();
    this.#upSince = Number.POSITIVE_INFINITY;
    const crash = this.#crashes++;
    if (crash < attempts && askedMs <= maxDelayMs) return Math.max(this.#backOff(crash), askedMs);
    // It keeps coming up for a call only to crash again.
    const excess = crash - attempts - FREE_STARTS;
    if (excess >= 0) {
      this.#delayCallsUntil =
        performance.now() + Math.min(this.#backOff(excess), LONGEST_CALL_DELAY_MS);
    }
    return undefined;
  }

  /** Counts that the extension is `failed`. */
  failed(): void {
    const excess = this.#failures++ - FREE_STARTS;
    this.#refuseCallsUntil = excess < 0 ? 0 : performance.now() + this.#backOff(excess);
  }

  /** The wait before a call starts the failed extension, or `undefined` if it may not for now. */
  callDelayMs(): number | undefined {
    const now = performance.now();
    return now < this.#refuseCallsUntil ? undefined : Math.max(0, this.#delayCallsUntil - now);
  }

  /** The wait before a failed extension that no call can reach is tried again, if it is. */
  retryMs(askedMs = 0): number | undefined {
    const { attempts, retryMs } = this.#options;
    if (attempts === 0 || retryMs === Number.POSITIVE_INFINITY) return undefined;
    return Math.max(backOffMs(this.#retries++, retryMs, retryMs * LONGEST_RETRY_FACTOR), askedMs);
  }

  #backOff(step: number): number {
    return backOffMs(step, this.#options.delayMs, this.#options.maxDelayMs);
  }
}
