import type { Caller } from '@toolyard/core';
import type { ServeHttpLimits } from './options.js';
import { identityOf } from './protocol/messages.js';
import { REFUSED, RpcError } from './protocol/rpc-error.js';

/** Counts what outlasts a request: sessions, subscription streams and calls that wait for input. */
export class Seats {
  readonly #most: number;
  readonly #mostEach: number;
  readonly #byCaller = new Map<string, number>();
  #taken = 0;

  constructor({ sessions = 1000, sessionsPerCaller = sessions }: ServeHttpLimits = {}) {
    this.#most = sessions;
    this.#mostEach = sessionsPerCaller;
  }

  get taken(): number {
    return this.#taken;
  }

  /** Returns the function that gives the seat back, to be called once. */
  take(caller: Caller): () => void {
    const identity = identityOf(caller);
    if (this.#taken >= this.#most)
      throw full(`The gateway has its limit of ${this.#most}`, 'sessions');
    if ((this.#byCaller.get(identity) ?? 0) >= this.#mostEach)
      throw full(`This caller has its limit of ${this.#mostEach}`, 'sessions_per_caller');
    this.#count(identity, 1);
    return () => this.#count(identity, -1);
  }

  #count(identity: string, change: number): void {
    const count = (this.#byCaller.get(identity) ?? 0) + change;
    this.#taken += change;
    if (count > 0) this.#byCaller.set(identity, count);
    else this.#byCaller.delete(identity);
  }
}

function full(lead: string, field: string): RpcError {
  return new RpcError(REFUSED, `${lead} open sessions. End one, or raise gateway.limits.${field}.`);
}
