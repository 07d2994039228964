import type { CallContext } from '@toolyard/core';

const REMEMBER_MS = 300_000;

/**
 * Who gave up a call lately. A server may go on with such a call and never say when it stops, so
 * what it sends in that time cannot be taken for part of somebody else's.
 */
export class AbandonedCalls {
  readonly #until = new Map<string, number>();

  add(call: CallContext): void {
    const owner = ownerOf(call);
    // Set anew, so that the map stays in order of expiry.
    this.#until.delete(owner);
    this.#until.set(owner, Date.now() + REMEMBER_MS);
    this.#expire();
  }

  /** Whether a caller or session other than this call's may still have work in the server. */
  hasOtherThan(call: CallContext): boolean {
    this.#expire();
    return this.#until.size > (this.#until.has(ownerOf(call)) ? 1 : 0);
  }

  #expire(): void {
    for (const [owner, until] of this.#until) {
      if (until > Date.now()) return;
      this.#until.delete(owner);
    }
  }
}

function ownerOf({ caller, session }: CallContext): string {
  return JSON.stringify([caller?.id, caller?.tenant, session]);
}
