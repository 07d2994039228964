import { type CallContext, identityKey } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import { FairCache } from '@toolyard/sdk';
import type { Part } from './result-parts.js';

interface Limits {
  maxKeptChars: number;
  keepMs: number;
}

interface Kept {
  owner: string;
  parts: Part[];
  cancelExpiry: () => void;
}

/** The whole of each result that was cut, in memory, for a while and for its caller alone. */
export class KeptResults {
  readonly #kept = new FairCache<Kept>();
  #holders = 0;

  /** Keeps the results until every holder has called the function that it got. */
  hold(): () => void {
    this.#holders++;
    return () => {
      if (--this.#holders > 0) return;
      for (const [handle] of this.#kept) this.#drop(handle);
    };
  }

  /** Gives the handle, or `undefined` for a result that is larger than its caller's share of the room. */
  keep(
    call: CallContext,
    parts: Part[],
    size: number,
    { maxKeptChars, keepMs }: Limits,
  ): string | undefined {
    if (size > maxKeptChars) return undefined;
    const handle = crypto.randomUUID();
    const cancelExpiry = startTimer(keepMs, () => this.#drop(handle), { unref: true });
    const owner = ownerOf(call);
    this.#kept.set(owner, handle, { owner, parts, cancelExpiry }, size);
    for (const dropped of this.#kept.trim(maxKeptChars)) dropped.cancelExpiry();
    return this.#kept.get(handle) && handle;
  }

  find(call: CallContext, handle: string): Part[] | undefined {
    const kept = this.#kept.get(handle);
    return kept?.owner === ownerOf(call) ? kept.parts : undefined;
  }

  #drop(handle: string): void {
    this.#kept.delete(handle)?.cancelExpiry();
  }
}

function ownerOf({ caller }: CallContext): string {
  return identityKey(caller);
}
