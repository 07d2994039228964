import { ToolyardError } from '../toolyard-error.js';
import type { CallTimers } from './call-timers.js';

const NEVER = Number.POSITIVE_INFINITY;

/** The lifetime of a request, or of one attempt at it. It ends once: by result, abort or timeout. */
export class Lifetime {
  ended = false;
  #reason: ToolyardError | undefined;
  readonly #listeners: (() => void)[] = [];
  #reject: ((reason: ToolyardError) => void) | undefined;
  #controller: AbortController | undefined;
  #timeoutMs = NEVER;
  #ceilingMs = NEVER;
  /** These two are on the monotonic clock. */
  #ceilingAt = NEVER;
  #expiresAt = NEVER;
  #cancelTimer: (() => void) | undefined;
  #pauses = 0;

  /** `subject` names the tool or resource in messages. Aborting the parent aborts this one too. */
  constructor(
    private readonly subject: string,
    private readonly timers: CallTimers,
    private readonly parent?: Lifetime,
  ) {
    parent?.onAbort((reason) => this.abort(reason));
  }

  /** Made only when asked for: a signal costs more than the rest of a call. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#reason) this.#controller.abort(this.#reason);
    return this.#controller.signal;
  }

  /** In epoch milliseconds; the earliest of its own and its parents'. */
  get deadline(): number {
    const own = Date.now() + Math.round(this.#expiresAt - performance.now());
    return Math.min(own, this.parent?.deadline ?? own);
  }

  child(): Lifetime {
    return new Lifetime(this.subject, this.timers, this);
  }

  /** Times out after `timeoutMs` without progress, and after `ceilingMs` in any case. */
  limit(timeoutMs: number, ceilingMs: number): void {
    const now = performance.now();
    this.#timeoutMs = timeoutMs;
    this.#ceilingMs = ceilingMs;
    this.#ceilingAt = now + ceilingMs;
    this.restartTimer(now);
  }

  /**
   * Settles as `work` does, or rejects as soon as it is aborted. `explain` makes the error and `accept`
   * the result, each without the further promise that a `then` would cost.
   */
  run<Value>(
    work: () => Promise<Value>,
    explain: (thrown: unknown) => Error,
    accept?: (value: Value) => Value,
  ): Promise<Value> {
    return new Promise((resolve, reject) => {
      const fail = (thrown: unknown): void => {
        this.#end();
        reject(explain(thrown));
      };
      const succeed = (value: Value): void => {
        try {
          if (!this.ended) resolve(accept ? accept(value) : value);
          this.#end();
        } catch (thrown) {
          fail(thrown);
        }
      };
      this.#reject = fail;
      try {
        this.throwIfAborted();
        Promise.resolve(work()).then(succeed, fail);
      } catch (thrown) {
        fail(thrown);
      }
    });
  }

  throwIfAborted(): void {
    if (this.#reason) throw this.#reason;
  }

  /** Calls `listener` once, when it has ended in any way. */
  onEnd(listener: () => void): void {
    if (this.ended) listener();
    else this.#listeners.push(listener);
  }

  onAbort(listener: (reason: ToolyardError) => void): void {
    this.onEnd(() => this.#reason && listener(this.#reason));
  }

  abort(reason: ToolyardError): void {
    if (this.ended) return;
    this.#reason = reason;
    this.#end();
    this.#reject?.(reason);
    this.#controller?.abort(reason);
  }

  /** Starts the timeout anew, here and in the parents. */
  renew(): void {
    this.#addPauses(0);
  }

  /** Stops the timeout, but not the ceiling, until `work` has settled. */
  async pauseDuring<Value>(work: () => Promise<Value>): Promise<Value> {
    this.#addPauses(1);
    return work().finally(() => this.#addPauses(-1));
  }

  #addPauses(count: number): void {
    if (this.parent) this.parent.#addPauses(count);
    this.#pauses += count;
    this.restartTimer();
  }

  /** Starts its own timeout anew. */
  restartTimer(now = performance.now()): void {
    if (this.ended) return;
    const ms = Math.min(this.#pauses > 0 ? NEVER : this.#timeoutMs, this.#ceilingAt - now);
    this.#expiresAt = now + ms;
    this.#cancelTimer?.();
    if (ms < NEVER) this.#cancelTimer = this.timers.start(ms, now + ms, () => this.#expire(ms));
  }

  #expire(waitedMs: number): void {
    const message =
      waitedMs < this.#timeoutMs && this.#ceilingMs !== this.#timeoutMs
        ? `ran into its ceiling of ${this.#ceilingMs / 1000} s. Raise the extension's max_timeout if it needs longer.`
        : `gave no answer or progress for ${this.#timeoutMs / 1000} s. Raise the timeout if it needs longer.`;
    this.abort(new ToolyardError('TIMEOUT', `"${this.subject}" ${message}`));
  }

  #end(): void {
    if (this.ended) return;
    this.ended = true;
    this.#cancelTimer?.();
    for (const listener of this.#listeners) {
      try {
        listener();
      } catch (error) {
        const reason = this.#reason;
        if (reason) reason.details = { ...reason.details, abortListenerFailed: String(error) };
      }
    }
  }
}
