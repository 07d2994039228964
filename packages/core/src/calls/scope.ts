import { ToolyardError } from '../toolyard-error.js';
import type { Deadlines } from './deadlines.js';
import type { Place } from './roster.js';

type AbortListener = (reason: ToolyardError) => void;

/** The lifetime of a request or of one attempt at it: it settles once, by result, abort or timeout. */
export class Scope {
  /** On the monotonic clock. */
  expiresAt = Number.POSITIVE_INFINITY;
  reason: ToolyardError | undefined;
  readonly #deadlines: Deadlines;
  readonly #subject: string;
  readonly #parent: Scope | undefined;
  #quietMs = Number.POSITIVE_INFINITY;
  #ceilingMs = Number.POSITIVE_INFINITY;
  #ceilingAt = Number.POSITIVE_INFINITY;
  #holds = 0;
  #ended = false;
  #place: Place<Scope> | undefined;
  #controller: AbortController | undefined;
  #listeners: AbortListener[] | undefined;
  #fail: AbortListener | undefined;

  constructor(deadlines: Deadlines, subject: string, parent?: Scope) {
    this.#deadlines = deadlines;
    this.#subject = subject;
    this.#parent = parent;
  }

  /** Made only when asked for: a signal costs more than the rest of a call. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.reason) this.#controller.abort(this.reason);
    return this.#controller.signal;
  }

  /** In epoch milliseconds; the earliest of this scope's and those around it. */
  get deadline(): number {
    const own = Date.now() + Math.round(this.expiresAt - performance.now());
    return Math.min(own, this.#parent?.deadline ?? own);
  }

  child(): Scope {
    return new Scope(this.#deadlines, this.#subject, this);
  }

  /** Times out after `quietMs` without progress, and after `ceilingMs` in any case. */
  limit(quietMs: number, ceilingMs: number): this {
    const now = performance.now();
    this.#quietMs = quietMs;
    this.#ceilingMs = ceilingMs;
    this.#ceilingAt = now + ceilingMs;
    this.expiresAt = now + Math.min(quietMs, ceilingMs);
    return this;
  }

  /** Runs `work` and calls exactly one of the two functions, at once if the scope is aborted. */
  run<Value>(
    work: () => Promise<Value>,
    succeed: (value: Value) => void,
    fail: (error: unknown) => void,
  ): void {
    const failed = (error: unknown): void => {
      if (this.#end()) fail(error);
    };
    this.#fail = failed;
    this.#place = this.#deadlines.watch(this);
    this.#parent?.onAbort((reason) => this.abort(reason));
    if (this.reason) {
      failed(this.reason);
      return;
    }
    try {
      Promise.resolve(work()).then((value) => {
        if (this.#end()) succeed(value);
      }, failed);
    } catch (error) {
      failed(error);
    }
  }

  onAbort(listener: AbortListener): void {
    if (this.reason) listener(this.reason);
    else if (this.#listeners) this.#listeners.push(listener);
    else this.#listeners = [listener];
  }

  get ended(): boolean {
    return this.#ended;
  }

  abort(reason: ToolyardError): void {
    if (this.#ended || this.reason) return;
    this.reason = reason;
    const listeners = this.#listeners ?? [];
    this.#fail?.(reason);
    for (const listener of listeners) {
      try {
        listener(reason);
      } catch (error) {
        reason.details = { ...reason.details, abortListenerFailed: String(error) };
      }
    }
    this.#controller?.abort(reason);
  }

  expire(): void {
    const message =
      this.expiresAt >= this.#ceilingAt && this.#ceilingMs !== this.#quietMs
        ? `ran into its ceiling of ${this.#ceilingMs / 1000} s. Raise the extension's max_timeout if it needs longer.`
        : `gave no answer or progress for ${this.#quietMs / 1000} s. Raise the timeout if it needs longer.`;
    this.abort(new ToolyardError('TIMEOUT', `"${this.#subject}" ${message}`));
  }

  /** Starts the quiet time anew. `holds` is 1 while a person is being asked, and then -1. */
  renew(holds = 0): void {
    this.#parent?.renew(holds);
    if (this.#ended) return;
    this.#holds += holds;
    const quietUntil =
      this.#holds > 0 ? Number.POSITIVE_INFINITY : performance.now() + this.#quietMs;
    this.expiresAt = Math.min(quietUntil, this.#ceilingAt);
    this.#deadlines.moved(this);
  }

  #end(): boolean {
    if (this.#ended) return false;
    this.#ended = true;
    this.#listeners = undefined;
    if (this.#place) this.#deadlines.forget(this.#place);
    return true;
  }
}
