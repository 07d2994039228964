import type { Caller } from '@toolyard/core';
import { identityOf } from './protocol/messages.js';
import { REFUSED, RpcError } from './protocol/rpc-error.js';
import { Tally } from './tally.js';

/** Limits how many of something each caller has, over all its sessions. */
export class CallerLimit {
  readonly #held = new Tally();

  /** `what` names the things, in the plural. */
  constructor(
    private readonly most: number,
    private readonly what: string,
  ) {}

  /** Counts one more, or throws. Returns the function that releases it, to be called once. */
  acquire(caller: Caller): () => void {
    const identity = identityOf(caller);
    if (this.#held.of(identity) >= this.most)
      throw new RpcError(REFUSED, `A caller may have ${this.most} ${this.what}. End some first.`);
    this.#held.add(identity, 1);
    return () => this.#held.add(identity, -1);
  }
}
