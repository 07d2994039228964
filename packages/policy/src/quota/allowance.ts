import type { ToolCall, ToolyardError } from '@toolyard/core';
import { FairQueue } from '@toolyard/sdk';
import type { Claim, Grant } from './ledger.js';
import { quotaExceeded, quotaUnknown } from './quota-errors.js';
import type { Rule } from './quota-rule.js';

interface Waiter {
  party: string;
  until: number;
  admit(): void;
  refuse(error: ToolyardError): void;
}

/** How often the store is read while calls wait or slots are spare, and otherwise. */
const BUSY_TICK_MS = 50;
const CALM_TICK_MS = 1000;
/** The most calls that wait only for the store's answer, beyond the rule's queue. */
const MAX_UNANSWERED = 10_000;

/**
 * This process's part of one allowance. It leases slots and draws tokens from the store and
 * reuses them, so that a stream of calls seldom waits for the store or writes to it.
 */
export class Allowance {
  readonly #holder = crypto.randomUUID();
  readonly #queue = new FairQueue<Waiter>();
  #running = 0;
  /** The most that ran at once since the last tick; slots above it go back. */
  #peak = 0;
  #slots = 0;
  #tokens = 0;
  #batch = 1;
  #drawnAt = 0;
  #last: Pick<Grant, 'short' | 'contended' | 'refillAt'> | undefined;
  #syncing: Promise<void> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #dueAt = Infinity;
  #closed = false;

  constructor(
    private readonly rule: Rule,
    private readonly settle: (claim: Claim, peek: boolean) => Promise<Grant>,
    private readonly onUnused: () => void,
  ) {}

  get idle(): boolean {
    return this.#running === 0 && this.#queue.size === 0;
  }

  /** Admits the call at once, or gives a promise that settles when it is admitted or refused. */
  enter(call: ToolCall): Promise<void> | undefined {
    if (this.#queue.size === 0 && this.#take()) return undefined;
    return new Promise((admit, refuse) => {
      const party = call.caller?.tenant ?? call.caller?.id ?? '';
      const waiter = { party, until: Date.now() + this.rule.maxWaitMs, admit, refuse };
      const unanswered = this.#mayBeGranted();
      this.#queue.push(waiter);
      this.#trim(unanswered);
      call.onAbort((reason) => this.#queue.remove(waiter) && refuse(reason));
      if (unanswered > 0) this.#sync(false);
      else this.#wake(BUSY_TICK_MS);
    });
  }

  /** Ends an admitted call. One that was not sent after all gets its token back. */
  leave(sent: boolean): void {
    this.#running--;
    if (!sent && this.rule.rate !== undefined) this.#tokens++;
    if (this.rule.concurrency !== undefined && this.#last?.contended) {
      this.#slots = this.#running;
      this.#sync(false);
    } else {
      this.#admit();
      this.#wake(this.#tickMs());
    }
  }

  /** Refuses whatever waits, and gives back all that is held. */
  async close(reason: ToolyardError): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    while (this.#queue.size > 0) this.#queue.shift()?.refuse(reason);
    await this.#syncing;
    const claim = { ...this.#claim(), running: 0, slots: 0, tokens: 0, returned: this.#tokens };
    await this.#exchange(claim, true);
  }

  #take(): boolean {
    const { concurrency, rate } = this.rule;
    if (concurrency !== undefined && this.#running >= this.#slots) return false;
    if (rate !== undefined && this.#tokens < 1) return false;
    if (rate !== undefined) this.#tokens--;
    this.#peak = Math.max(this.#peak, ++this.#running);
    return true;
  }

  #admit(): void {
    while (this.#queue.size > 0 && this.#take()) this.#queue.shift()?.admit();
  }

  /** How many more calls the store could admit now, for all that is known here. */
  #mayBeGranted(): number {
    const { concurrency = Infinity, rate = Infinity } = this.rule;
    if (this.#refillMs() > 0) return 0;
    return Math.min(concurrency - this.#running, rate, MAX_UNANSWERED);
  }

  #refillMs(): number {
    return this.#tokens > 0 ? 0 : Math.max(0, (this.#last?.refillAt ?? 0) - Date.now());
  }

  /** Refuses the calls for which the queue has no room, or the bucket no token in time. */
  #trim(unanswered: number): void {
    const { rate, windowMs, maxWaitMs, queue } = this.rule;
    const refillMs = this.#refillMs();
    let room = maxWaitMs === 0 ? 0 : queue;
    if (rate !== undefined && refillMs > 0) {
      room = Math.min(
        room,
        Math.max(0, Math.floor(((maxWaitMs - refillMs) * rate) / windowMs) + 1),
      );
    }
    while (this.#queue.size > room + unanswered) {
      this.#queue.evict()?.refuse(quotaExceeded(this.rule, refillMs));
    }
  }

  #expire(): void {
    const now = Date.now();
    for (const waiter of this.#queue.items()) {
      if (waiter.until > now) continue;
      this.#queue.remove(waiter);
      waiter.refuse(quotaExceeded(this.rule, this.#refillMs()));
    }
  }

  #claim(): Claim {
    return {
      holder: this.#holder,
      running: this.#running,
      waiting: this.#queue.size,
      slots: this.#slots,
      tokens: this.#tokens,
      returned: 0,
      batch: this.#batch,
    };
  }

  #sync(tick: boolean): void {
    if (this.#syncing || this.#closed) return;
    const claim = this.#claim();
    const brisk = Date.now() - this.#drawnAt < CALM_TICK_MS;
    if (!brisk) this.#batch = claim.batch = 1;
    if (tick) {
      // What goes back is given up before the store hears of it, so that it is never used twice.
      const keep = this.#last?.contended ? this.#running : this.#peak;
      this.#slots = claim.slots = Math.min(this.#slots, keep);
      this.#peak = this.#running;
      if (!brisk && claim.waiting === 0) {
        claim.returned = this.#tokens;
        this.#tokens = claim.tokens = 0;
      }
    }
    const peek = tick || this.#last?.short === true;
    this.#syncing = this.#exchange(claim, peek).then((grant) => {
      this.#syncing = undefined;
      this.#proceed(claim, grant);
    });
  }

  async #exchange(claim: Claim, peek: boolean): Promise<Grant | undefined> {
    try {
      const grant = await this.settle(claim, peek);
      this.#last = { short: grant.short, contended: grant.contended, refillAt: grant.refillAt };
      this.#slots = grant.slots;
      this.#tokens += grant.drawn;
      if (grant.drawn > 0) {
        this.#batch = Math.min(this.#batch * 2, MAX_UNANSWERED);
        this.#drawnAt = Date.now();
      }
      return grant;
    } catch (cause) {
      while (this.#queue.size > 0) this.#queue.shift()?.refuse(quotaUnknown(cause));
      return undefined;
    }
  }

  #proceed(claim: Claim, grant: Grant | undefined): void {
    if (this.#closed) return;
    this.#admit();
    if (grant?.short) {
      this.#trim(0);
      this.#expire();
    } else if (this.#queue.size > 0 && this.#mayBeGranted() > 0) {
      this.#sync(false);
      return;
    } else {
      this.#trim(0);
    }
    // A call that has just stopped waiting still has its place in the ledger to withdraw.
    const settled = claim.waiting === 0 && this.#slots === 0 && this.#tokens === 0;
    if (this.idle && (settled || !grant)) {
      clearTimeout(this.#timer);
      this.onUnused();
    } else {
      this.#wake(this.#tickMs());
    }
  }

  #tickMs(): number {
    if (this.#queue.size > 0) return Math.min(BUSY_TICK_MS, this.#refillMs() || BUSY_TICK_MS);
    const unsettled = this.rule.concurrency !== undefined && this.#last?.short;
    return this.#slots > this.#running || unsettled ? BUSY_TICK_MS : CALM_TICK_MS;
  }

  #wake(afterMs: number): void {
    if (this.#closed) return;
    const dueAt = Date.now() + afterMs;
    if (dueAt < this.#dueAt) {
      clearTimeout(this.#timer);
      this.#dueAt = dueAt;
      this.#timer = setTimeout(() => {
        this.#dueAt = Infinity;
        this.#sync(true);
      }, afterMs);
    }
    // Only a waiting call is a reason for the process to stay.
    if (this.#queue.size > 0) this.#timer?.ref?.();
    else this.#timer?.unref?.();
  }
}
