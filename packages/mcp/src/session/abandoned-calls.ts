import type { CallContext } from '@toolyard/core';

const REMEMBER_MS = 300_000;
const MAX_REMEMBERED = 1000;

/**
 * The calls that were given up lately. A server may go on with such a call and never say when it
 * stops, so what it sends in that time cannot be taken for part of somebody else's.
 */
export class AbandonedCalls {
  readonly #calls = new Map<number, { owner: string; until: number }>();
  /** Until when a call that there was no room for may be going on. */
  #overflowUntil = 0;

  add(id: number, call: CallContext): void {
    const now = Date.now();
    this.#calls.set(id, { owner: ownerOf(call), until: now + REMEMBER_MS });
    for (const [oldest, { until }] of this.#calls) {
      if (until > now && this.#calls.size <= MAX_REMEMBERED) break;
      this.#calls.delete(oldest);
      this.#overflowUntil = until;
    }
  }

  /** A late answer shows that the server is done with the call. */
  answered(id: number): void {
    this.#calls.delete(id);
  }

  /** Whether a caller or session other than this call's may still have work in the server. */
  hasOtherThan(call: CallContext): boolean {
    const now = Date.now();
    const own = ownerOf(call);
    const others = [...this.#calls.values()].filter(({ owner }) => owner !== own);
    return this.#overflowUntil > now || others.some(({ until }) => until > now);
  }
}

/** Equal for the calls of one caller in one session, unless several clients share that. */
export function ownerOf({ id, caller, session, relay }: CallContext): string {
  return JSON.stringify([caller?.id, caller?.tenant, session, relay?.shared ? id : null]);
}
