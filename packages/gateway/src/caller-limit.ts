import type { Caller } from '@toolyard/core';
import { identityOf } from './protocol/messages.js';
import { REFUSED, RpcError } from './protocol/rpc-error.js';

/** Limits how many of something each caller has, over all its sessions. */
export class CallerLimit {
  readonly #held = new Map<string, number>();

  /** `what` names the things, in the plural. */
  constructor(
    private readonly most: number,
    private readonly what: string,
  ) {}

  /** Counts one more, or throws. Returns the function that releases it, to be called once. */
  acquire(caller: Caller): () => void {
    const identity = identityOf(caller);
    const held = this.#held.get(identity) ?? 0;
    if (held >= this.most)
      throw new RpcError(REFUSED, `A caller may have ${this.most} ${this.what}. End some first.`);
    this.#held.set(identity, held + 1);
    return () => {
      const left = (this.#held.get(identity) ?? 0) - 1;
      if (left > 0) this.#held.set(identity, left);
      else this.#held.delete(identity);
    };
  }
}
