import type { CallContext, Caller } from '@toolyard/core';

/**
 * Whether one process has served several callers. If so, a line that it logs outside any request
 * may be about an earlier call of somebody else's, and cannot go to the caller who is served then.
 */
export class CallersServed {
  #first: { id: string | undefined; tenant: string | undefined } | undefined;
  #several = false;

  /** Notes a call's caller. The host, which has none, counts as one. */
  add(caller: Caller | undefined): void {
    this.#first ??= { id: caller?.id, tenant: caller?.tenant };
    this.#several ||= this.#first.id !== caller?.id || this.#first.tenant !== caller?.tenant;
  }

  /** Whether such a line may go to this call: it is the host's, or nobody else has been served. */
  mayOverhear(call: Pick<CallContext, 'caller'> | undefined): boolean {
    return !this.#several || !call?.caller;
  }
}
