import { setTimeout as sleep } from 'node:timers/promises';
import { isJsonObject, type JsonObject, type Store } from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { RpcError, toWireError } from '../protocol/rpc-error.js';
import type { Work } from '../work.js';
import { Mailbox } from './mailbox.js';

const POLL_MS = 100;
const POLLS_A_BEAT = 20;

const reply = z.union([
  z.object({ result: z.custom<JsonObject>(isJsonObject) }),
  z.object({
    error: z.object({ code: z.number(), message: z.string(), data: z.unknown().optional() }),
  }),
]);

/** Carries a client's answers to the replica that holds its call, and the next result back. */
export class Handover {
  readonly #store: Store;
  readonly #work: Work;
  readonly #onError: (error: unknown) => void;

  constructor(store: Store, work: Work, onError: (error: unknown) => void) {
    this.#store = store;
    this.#work = work;
    this.#onError = onError;
  }

  /** Looks out for answers until withdrawn. If the store fails, this replica can still take them itself. */
  offer(
    ticket: string,
    resume: (answers: JsonObject) => Promise<JsonObject>,
  ): { posted: Promise<void>; withdraw(): void } {
    const mailbox = new Mailbox(this.#store, ticket);
    let state: 'open' | 'resumed' | 'over' = 'open';
    let warned = false;
    const failed = (error: unknown): void => {
      if (!warned) this.#onError(error);
      warned = true;
    };
    const answer = async (answers: JsonObject): Promise<void> => {
      this.#work.begin();
      const outcome = await resume(answers).then(
        (result) => ({ result }),
        (error) => ({ error: toWireError(error) }),
      );
      await mailbox.put('reply', outcome).catch(failed);
      state = 'over';
      this.#work.end();
    };
    const look = async (poll: number): Promise<void> => {
      if (poll % POLLS_A_BEAT === 0) await mailbox.put('alive', true);
      const answers = state === 'open' && (await mailbox.read('answers'));
      if (state !== 'open' || !isJsonObject(answers)) return;
      state = 'resumed';
      void answer(answers);
    };
    const watch = async (): Promise<void> => {
      for (let poll = 1; state !== 'over'; poll++) {
        await sleep(POLL_MS, undefined, { ref: false });
        await look(poll).catch(failed);
      }
      await mailbox.remove('alive').catch(failed);
    };
    const posted = mailbox.put('alive', true).catch(failed);
    void posted.then(watch);
    const withdraw = (): void => {
      if (state === 'open') state = 'over';
    };
    return { posted, withdraw };
  }

  /** Resolves with the call's next result, or with `undefined` if no replica holds it. */
  async deliver(
    ticket: string,
    answers: JsonObject,
    signal: AbortSignal,
  ): Promise<JsonObject | undefined> {
    const mailbox = new Mailbox(this.#store, ticket);
    if (!(await mailbox.read('alive')) || !(await mailbox.putFirst('answers', answers)))
      return undefined;
    for (let alive: unknown = true; alive; ) {
      await sleep(POLL_MS, undefined, { signal });
      // In this order, because the holder puts its reply before it stops saying that it is alive.
      alive = await mailbox.read('alive');
      const outcome = reply.safeParse(await mailbox.read('reply')).data;
      if (!outcome) continue;
      await mailbox.remove('reply').catch(this.#onError);
      if ('result' in outcome) return outcome.result;
      throw new RpcError(outcome.error.code, outcome.error.message, outcome.error.data);
    }
    throw new RpcError(
      RPC_CODE.internalError,
      'The replica that held the call is gone, and the call may have run.',
      { code: 'OUTCOME_UNKNOWN' },
    );
  }
}
