import type { CallContext } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import type { Part } from './result-parts.js';

interface Limits {
  maxKeptChars: number;
  keepMs: number;
}

interface Kept {
  owner: string;
  parts: Part[];
  size: number;
  cancelExpiry: () => void;
}

/** The whole of each result that was cut, in memory, for a while and for its caller alone. */
export class KeptResults {
  readonly #kept = new Map<string, Kept>();
  #size = 0;
  #holders = 0;

  /** Keeps the results until every holder has called the function that it got. */
  hold(): () => void {
    this.#holders++;
    return () => {
      if (--this.#holders > 0) return;
      for (const handle of this.#kept.keys()) this.#drop(handle);
    };
  }

  /** Gives the handle, or `undefined` for a result that is larger than all the room there is. */
  keep(
    call: CallContext,
    parts: Part[],
    size: number,
    { maxKeptChars, keepMs }: Limits,
  ): string | undefined {
    if (size > maxKeptChars) return undefined;
    for (const oldest of this.#kept.keys()) {
      if (this.#size + size <= maxKeptChars) break;
      this.#drop(oldest);
    }
    const handle = crypto.randomUUID();
    const cancelExpiry = startTimer(keepMs, () => this.#drop(handle), { unref: true });
    this.#kept.set(handle, { owner: ownerOf(call), parts, size, cancelExpiry });
    this.#size += size;
    return handle;
  }

  find(call: CallContext, handle: string): Part[] | undefined {
    const kept = this.#kept.get(handle);
    return kept?.owner === ownerOf(call) ? kept.parts : undefined;
  }

  #drop(handle: string): void {
    const kept = this.#kept.get(handle);
    kept?.cancelExpiry();
    this.#size -= kept?.size ?? 0;
    this.#kept.delete(handle);
  }
}

function ownerOf({ caller }: CallContext): string {
  return JSON.stringify([caller?.tenant, caller?.id]);
}
