import type { ToolyardError } from '../toolyard-error.js';
import { keepAlive, startTimer, type Timer } from '../waiting.js';
import { type Place, Roster } from './roster.js';
import type { Scope } from './scope.js';

/** Watches every open scope with one timer, because a timer for each call costs microseconds. */
export class Deadlines {
  readonly #open = new Roster<Scope>();
  #timer: Timer | undefined;
  #armedFor = Number.POSITIVE_INFINITY;

  /** Starts watching a scope, until its place is given to `forget`. */
  watch(scope: Scope): Place<Scope> {
    if (this.#open.empty) keepAlive(this.#timer, true);
    this.moved(scope);
    return this.#open.add(scope);
  }

  /** Notes that the deadline of a scope may now be the first. */
  moved(scope: Scope): void {
    if (scope.expiresAt < this.#armedFor) this.#arm(scope.expiresAt);
  }

  forget(place: Place<Scope>): void {
    this.#open.delete(place);
    if (this.#open.empty) keepAlive(this.#timer, false);
  }

  /** Ends every scope that is still open, each with an error of its own. */
  abortAll(reason: () => ToolyardError): void {
    for (const scope of this.#open.items()) scope.abort(reason());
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
    for (const scope of this.#open.items()) if (scope.expiresAt <= now) scope.expire();
    let next = Number.POSITIVE_INFINITY;
    for (const scope of this.#open.items()) next = Math.min(next, scope.expiresAt);
    if (next < this.#armedFor) this.#arm(next);
  }
}
