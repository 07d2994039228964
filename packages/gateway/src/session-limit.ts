import type { Caller } from '@toolyard/core';
import type { ServeHttpLimits } from './options.js';
import { identityOf } from './protocol/messages.js';
import { REFUSED, RpcError } from './protocol/rpc-error.js';

/** Limits what outlasts a request: sessions, subscription streams and calls that wait for input. */
export class SessionLimit {
  readonly #limits: () => ServeHttpLimits | undefined;
  readonly #byCaller = new Map<string, number>();
  #open = 0;

  constructor(limits: () => ServeHttpLimits | undefined) {
    this.#limits = limits;
  }

  get open(): number {
    return this.#open;
  }

  /** Counts one more, or throws at a limit. Returns the function that releases it, to be called once. */
  acquire(caller: Caller): () => void {
    const { sessions = 1000, sessionsPerCaller = sessions } = this.#limits() ?? {};
    const identity = identityOf(caller);
    if (this.#open >= sessions) throw full(`The gateway has its limit of ${sessions}`, 'sessions');
    if ((this.#byCaller.get(identity) ?? 0) >= sessionsPerCaller)
      throw full(`This caller has its limit of ${sessionsPerCaller}`, 'sessions_per_caller');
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
