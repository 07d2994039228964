import type { JsonObject } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { type ClientRequest, identityOf } from '../protocol/messages.js';
import { RpcError } from '../protocol/rpc-error.js';
import type { SessionLimit } from '../session-limit.js';
import type { Work } from '../work.js';
import type { Handover } from './handover.js';
import type { MultiRoundCall } from './multi-round-call.js';
import { newState } from './request-state.js';

const HOLD_MS = 600_000;

/** The calls that wait for a client's next round, each under a state that is good once. */
export class HeldCalls {
  readonly #sessionLimit: SessionLimit;
  readonly #work: Work;
  readonly #handover: Handover | undefined;
  readonly #held = new Map<string, { call: MultiRoundCall; release(): void }>();
  #closed = false;

  constructor(sessionLimit: SessionLimit, work: Work, handover: Handover | undefined) {
    this.#sessionLimit = sessionLimit;
    this.#work = work;
    this.#handover = handover;
  }

  /** Resolves with the `requestState` that takes the call up again. */
  async hold(call: MultiRoundCall): Promise<string> {
    if (this.#closed) throw gone();
    const state = newState();
    const ticket = ticketOf(state, call.first);
    const releaseSlot = this.#sessionLimit.acquire(call.first.caller);
    const cancelExpiry = startTimer(HOLD_MS, () => this.#take(ticket)?.cancel(), { unref: true });
    const offer = this.#handover?.offer(
      ticket,
      (answers) => this.#take(ticket)?.resume(answers) ?? Promise.reject(gone()),
    );
    this.#work.begin();
    const release = (): void => {
      cancelExpiry();
      releaseSlot();
      offer?.withdraw();
      this.#work.end();
    };
    this.#held.set(ticket, { call, release });
    await offer?.posted;
    return state;
  }

  async resume(state: string, request: ClientRequest, answers: JsonObject): Promise<JsonObject> {
    const ticket = ticketOf(state, request);
    const call = this.#take(ticket);
    if (call) return call.resume(answers, request);
    const result = await this.#handover?.deliver(ticket, answers, request.controller.signal);
    if (result) return result;
    throw gone();
  }

  /** Cancels the calls, since no answer can come any more. */
  close(): void {
    this.#closed = true;
    for (const ticket of this.#held.keys()) this.#take(ticket)?.cancel();
  }

  #take(ticket: string): MultiRoundCall | undefined {
    const held = this.#held.get(ticket);
    this.#held.delete(ticket);
    held?.release();
    return held?.call;
  }
}

/** A state is good only for the caller who got it, and for the same tool, prompt or resource. */
function ticketOf(state: string, { caller, method, params }: ClientRequest): string {
  return JSON.stringify([state, identityOf(caller), method, params.name, params.uri]);
}

function gone(): RpcError {
  return new RpcError(
    RPC_CODE.invalidParams,
    'No call waits under this requestState: it was used, it expired, or its replica is gone or shares no store with this one. Make the request anew.',
  );
}
