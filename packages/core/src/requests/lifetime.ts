import { startTimer } from '../timing/timers.js';
import { ToolyardError } from '../toolyard-error.js';

const NEVER = Number.POSITIVE_INFINITY;

/** The lifetime of a request, or of one attempt at it. It ends once: by result, abort or timeout. */
export class Lifetime {
  ended = false;
  #reason: ToolyardError | undefined;
  #listeners: ((reason: ToolyardError) => void)[] = [];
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
    return new Lifetime(this.subject, this);
  }

  /** Times out after `timeoutMs` without progress, and after `ceilingMs` in any case. */
  limit(timeoutMs: number, ceilingMs: number): void {
    this.#timeoutMs = timeoutMs;
    this.#ceilingMs = ceilingMs;
    this.#ceilingAt = performance.now() + ceilingMs;
    this.#restartTimer();
  }

  /** Settles as `work` does, or rejects as soon as it is aborted. */
  async run<Value>(work: () => Promise<Value>): Promise<Value> {
    try {
      this.throwIfAborted();
      return await new Promise<Value>((resolve, reject) => {
        this.onAbort(reject);
        Promise.resolve(work()).then(resolve, reject);
      });
    } finally {
      this.#end();
    }
  }

  throwIfAborted(): void {
    if (this.#reason) throw this.#reason;
  }

  onAbort(listener: (reason: ToolyardError) => void): void {
    if (this.#reason) listener(this.#reason);
    else if (!this.ended) this.#listeners.push(listener);
  }

  abort(reason: ToolyardError): void {
    if (this.ended) return;
    this.#reason = reason;
    const listeners = this.#listeners;
    this.#end();
    for (const listener of listeners) {
      try {
        listener(reason);
      } catch (error) {
        reason.details = { ...reason.details, abortListenerFailed: String(error) };
      }
    }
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
    this.#restartTimer();
  }

  #restartTimer(): void {
    if (this.ended) return;
    const now = performance.now();
    const ms = Math.min(this.#pauses > 0 ? NEVER : this.#timeoutMs, this.#ceilingAt - now);
    this.#expiresAt = now + ms;
    this.#cancelTimer?.();
    if (ms < NEVER) this.#cancelTimer = startTimer(Math.ceil(ms), () => this.#expire(ms));
  }

  #expire(waitedMs: number): void {
    const message =
      waitedMs < this.#timeoutMs && this.#ceilingMs !== this.#timeoutMs
        ? `ran into its ceiling of ${this.#ceilingMs / 1000} s. Raise the extension's max_timeout if it needs longer.`
        : `gave no answer or progress for ${this.#timeoutMs / 1000} s. Raise the timeout if it needs longer.`;
    this.abort(new ToolyardError('TIMEOUT', `"${this.subject}" ${message}`));
  }

  #end(): void {
    this.ended = true;
    this.#listeners = [];
    this.#cancelTimer?.();
  }
}
