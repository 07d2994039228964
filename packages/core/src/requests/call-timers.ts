import { InFlight } from '../in-flight.js';
import { startTimer } from '../timing/timers.js';

const YOUNG_MS = 5;

/**
 * Setting and clearing a timer costs a quick call more than all else in core. So calls share one
 * short timer, and only those that are still running when it fires get their own.
 */
export class CallTimers {
  readonly #young = new InFlight<() => void>();
  #ticking = false;

  /** Calls `fire` at `dueAt` on the monotonic clock, which is in `ms`. Returns what cancels that. */
  start(ms: number, dueAt: number, fire: () => void): () => void {
    if (ms <= YOUNG_MS) return startTimer(Math.ceil(ms), fire);
    let cancel = this.#young.add(() => {
      cancel();
      cancel = startTimer(Math.ceil(dueAt - performance.now()), fire);
    });
    if (!this.#ticking) setTimeout(() => this.#tick(), YOUNG_MS);
    this.#ticking = true;
    return () => cancel();
  }

  #tick(): void {
    this.#ticking = false;
    for (const setOwnTimer of this.#young.list()) setOwnTimer();
  }
}
