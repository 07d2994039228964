import type { ToolyardError } from '../toolyard-error.js';
import { keepAlive, startTimer, type Timer } from '../waiting.js';
import type { Scope } from './scope.js';

/** Watches every open scope with one timer, because a timer for each call costs microseconds. */
export class Deadlines {
  readonly #open = new Set<Scope>();
  #timer: Timer | undefined;
  #armedFor = Number.POSITIVE_INFINITY;

  /** Starts watching a scope, or notes that its deadline has moved. */
  watch(scope: Scope): void {
    if (this.#open.size === 0) keepAlive(this.#timer, true);
    this.#open.add(scope);
    if (scope.expiresAt < this.#armedFor) this.#arm(scope.expiresAt);
  }

  forget(scope: Scope): void {
    if (this.#open.delete(scope) && this.#open.size === 0) keepAlive(this.#timer, false);
  }

  /** Ends every scope that is still open, each with an error of its own. */
  abortAll(reason: () => ToolyardError): void {
    for (const scope of this.#open) scope.abort(reason());
    clearTimeout(this.#timer);
    this.#armedFor = Number.POSITIVE_INFINITY;
  }

  #arm(at: number): void {
    clearTimeout(this.#timer);
    this.#armedFor = at;
    this.#timer = startTimer(Math.ceil(at - performance.now()), () => this.#sweep());
  }

  #sweep(): void {
    const now = performance.now();
    this.#armedFor = Number.POSITIVE_INFINITY;
    for (const scope of this.#open) if (scope.expiresAt <= now) scope.expire();
    let next = Number.POSITIVE_INFINITY;
    for (const scope of this.#open) next = Math.min(next, scope.expiresAt);
    if (next < this.#armedFor) this.#arm(next);
  }
}
