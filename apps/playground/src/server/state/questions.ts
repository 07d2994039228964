import { randomUUID } from 'node:crypto';
import {
  type ExtensionManager,
  type Handler,
  isJsonObject,
  type JsonObject,
  type Middleware,
  type Owner,
} from '@toolyard/core';
import type { Ask } from '@toolyard/guard-access';
import { type Asker, belongsTo, instanceKey, keyOf, type Party, partyOf } from '../actor.js';
import type { Question } from '../protocol.js';
import type { Masker } from '../secrets/masker.js';

const GIVEN_UP_MS = 300_000;
const MOST_GIVEN_UP = 1000;

/** The user's reply, in the shape of an elicitation's result. */
export type Answer = { action: 'accept' | 'decline' | 'cancel'; content?: JsonObject };

interface Waiting {
  question: Question;
  /** Who is asked. */
  party: Party;
  /** The key of the instance that asks. An approval has none. */
  instance?: string;
  settle(answer: Answer): void;
}

interface RunningCall {
  id: string;
  instance: string;
  party: Party;
  result: Promise<unknown>;
}

/** The approvals and elicitations that wait. Every page of the caller who is asked may answer. */
export class Questions {
  readonly #waiting = new Map<string, Waiting>();

  /** The calls that have reached an extension and not ended. */
  readonly #running = new Set<RunningCall>();

  /** The calls that were cancelled or failed lately. Their servers may go on with them, and ask. */
  #givenUp: { instance: string; party: Party; until: number }[] = [];

  constructor(private readonly masker: Masker) {}

  /** Withdraws what an instance asked when it goes down. */
  follow(manager: ExtensionManager): void {
    manager.on('status', ({ name, owner, state }) => {
      if (state === 'ready' || state === 'starting') return;
      for (const [id, { instance }] of this.#waiting) {
        if (instance === instanceKey(name, owner)) this.#withdraw(id);
      }
    });
  }

  /** The manager's innermost middleware. */
  readonly watch: Middleware = ({ id, tool, owner, caller }, next) => {
    const origin = { id, instance: instanceKey(tool.extension, owner), party: partyOf(caller) };
    // An extension in this process may ask before `next` has returned.
    const call = { ...origin, result: Promise.resolve().then(() => next()) };
    this.#running.add(call);
    call.result.catch(() => {
      const givenUp = { ...origin, until: Date.now() + GIVEN_UP_MS };
      this.#givenUp = [...this.#givenUp, givenUp].slice(-MOST_GIVEN_UP);
    });
    return call.result.finally(() => this.#running.delete(call));
  };

  /** For the access guard. */
  readonly approve: Ask = async ({ tool, args, caller, signal }) => {
    const shown = this.masker.mask({ args, description: tool.description });
    const origin = { id: randomUUID(), extension: tool.extension, tool: tool.name };
    const question: Question = { kind: 'approval', ...origin, ...shown };
    const { action } = await this.#ask({ question, party: partyOf(caller) }, signal);
    return action === 'accept';
  };

  /** For the manager's handlers. */
  readonly elicit: Handler = (request, { extension, call, owner }) => {
    const { message, requestedSchema, url } = this.masker.maskForUse(request);
    const question: Question = {
      kind: 'elicitation',
      id: randomUUID(),
      extension,
      message: String(message ?? ''),
      schema: isJsonObject(requestedSchema) ? requestedSchema : undefined,
      url: typeof url === 'string' ? url : undefined,
    };
    const instance = instanceKey(extension, owner);
    // On stdio, which of an instance's calls asks is a guess. It is dead once they have all ended.
    const causes = [...this.#running].filter((it) => it.instance === instance);
    if (causes.some(({ id }) => id === call?.id)) {
      void Promise.allSettled(causes.map((it) => it.result)).then(() =>
        this.#withdraw(question.id),
      );
    }
    const party = call ? partyOf(call.caller) : this.#whomToAsk(instance, owner, causes);
    return this.#ask({ question, party, instance }, call?.signal);
  };

  /** Oldest first. */
  list(asker: Asker): Question[] {
    return [...this.#waiting.values()]
      .filter(({ party }) => belongsTo(party, asker))
      .map(({ question }) => question);
  }

  /** Gives false if it no longer waits, as when another page was quicker. */
  answer(id: string, answer: Answer, asker: Asker): boolean {
    const waiting = this.#waiting.get(id);
    if (!waiting || !belongsTo(waiting.party, asker)) return false;
    waiting.settle(answer);
    return this.#waiting.delete(id);
  }

  /** For a question that names no call: the one caller whom it can be for, or else the host. */
  #whomToAsk(instance: string, owner: Owner | undefined, causes: readonly RunningCall[]): Party {
    if (owner?.id !== undefined) return owner;
    const givenUp = this.#givenUp.filter((it) => it.instance === instance && it.until > Date.now());
    const parties = new Set([...causes, ...givenUp].map(({ party }) => keyOf(party)));
    return (parties.size === 1 && causes[0]?.party) || partyOf(undefined);
  }

  #withdraw(id: string): void {
    this.#waiting.get(id)?.settle({ action: 'cancel' });
    this.#waiting.delete(id);
  }

  async #ask(asking: Omit<Waiting, 'settle'>, signal?: AbortSignal): Promise<Answer> {
    const { question } = asking;
    if (signal?.aborted) return { action: 'cancel' };
    signal?.addEventListener('abort', () => this.#withdraw(question.id));
    return new Promise((settle) => this.#waiting.set(question.id, { ...asking, settle }));
  }
}
