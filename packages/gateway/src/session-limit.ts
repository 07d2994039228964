import type { Caller } from '@toolyard/core';
import type { ServeHttpLimits } from './options.js';
import { identityOf } from './protocol/messages.js';
import { REFUSED, RpcError } from './protocol/rpc-error.js';

/** Limits what outlasts a request: sessions, subscription streams and calls that wait for input. */
export class SessionLimit {
  readonly #max: number;
  readonly #maxPerCaller: number;
  readonly #byCaller = new Map<string, number>();
  #open = 0;

  constructor({ sessions = 1000, sessionsPerCaller = sessions }: ServeHttpLimits = {}) {
    this.#max = sessions;
    this.#maxPerCaller = sessionsPerCaller;
  }

  get open(): number {
    return this.#open;
  }

  /** Counts one more, or throws at a limit. Returns the function that releases it, to be called once. */
  acquire(caller: Caller): () => void {
    const identity = identityOf(caller);
    if (this.#open >= this.#max)
      throw full(`The gateway has its limit of ${this.#max}`, 'sessions');
    if ((this.#byCaller.get(identity) ?? 0) >= this.#maxPerCaller)
      throw full(`This caller has its limit of ${this.#maxPerCaller}`, 'sessions_per_caller');
    this.#count(identity, 1);
    return () => this.#count(identity, -1);
  }

  #count(identity: string, change: number): void {
    const count = (this.#byCaller.get(identity) ?? 0) + change;
    this.#open += change;
    if (count > 0) this.#byCaller.set(identity, count);
    else this.#byCaller.delete(identity);
  }
}

function full(lead: string, field: string): RpcError {
  return new RpcError(REFUSED, `${lead} open sessions. End one, or raise gateway.limits.${field}.`);
}
