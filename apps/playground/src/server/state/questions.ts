import { randomUUID } from 'node:crypto';
import {
  type ExtensionManager,
  type Handler,
  isJsonObject,
  type JsonObject,
  type Middleware,
} from '@toolyard/core';
import type { Ask } from '@toolyard/guard-access';
import type { Question } from '../protocol.js';
import type { Masker } from '../secrets/masker.js';

/** The user's reply, in the shape of an elicitation's result. */
export type Answer = { action: 'accept' | 'decline' | 'cancel'; content?: JsonObject };

/** The approvals and elicitations that wait. Every open page shows them, and any may answer. */
export class Questions {
  readonly #waiting = new Map<string, { question: Question; settle(answer: Answer): void }>();

  /** The calls that have reached an extension and not ended. */
  readonly #running = new Set<{ id: string; extension: string; result: Promise<unknown> }>();

  constructor(private readonly masker: Masker) {}

  /** Withdraws what an extension asked when it goes down. */
  follow(manager: ExtensionManager): void {
    manager.on('status', ({ name, state }) => {
      if (state === 'ready' || state === 'starting') return;
      for (const { kind, id, extension } of this.list()) {
        if (kind === 'elicitation' && extension === name) this.#withdraw(id);
      }
    });
  }

  /** The manager's innermost middleware. */
  readonly watch: Middleware = ({ id, tool: { extension } }, next) => {
    // An extension in this process may ask before `next` has returned.
    const call = { id, extension, result: Promise.resolve().then(() => next()) };
    this.#running.add(call);
    return call.result.finally(() => this.#running.delete(call));
  };

  /** For the access guard. */
  readonly approve: Ask = async ({ tool, args, signal }) => {
    const shown = this.masker.mask({ args, description: tool.description });
    const origin = { id: randomUUID(), extension: tool.extension, tool: tool.name };
    const { action } = await this.#ask({ kind: 'approval', ...origin, ...shown }, signal);
    return action === 'accept';
  };

  /** For the manager's handlers. */
  readonly elicit: Handler = (request, { extension, call }) => {
    const { message, requestedSchema, url } = this.masker.maskForUse(request);
    const question: Question = {
      kind: 'elicitation',
      id: randomUUID(),
      extension,
      message: String(message ?? ''),
      schema: isJsonObject(requestedSchema) ? requestedSchema : undefined,
      url: typeof url === 'string' ? url : undefined,
    };
    // On stdio, which of an extension's calls asks is a guess. It is dead once they have all ended.
    const causes = [...this.#running].filter((it) => it.extension === extension);
    if (causes.some(({ id }) => id === call?.id)) {
      void Promise.allSettled(causes.map((it) => it.result)).then(() =>
        this.#withdraw(question.id),
      );
    }
    return this.#ask(question, call?.signal);
  };

  /** Oldest first. */
  list(): Question[] {
    return [...this.#waiting.values()].map(({ question }) => question);
  }

  /** Gives false if it no longer waits, as when another page was quicker. */
  answer(id: string, answer: Answer): boolean {
    this.#waiting.get(id)?.settle(answer);
    return this.#waiting.delete(id);
  }

  #withdraw(id: string): void {
    this.answer(id, { action: 'cancel' });
  }

  async #ask(question: Question, signal?: AbortSignal): Promise<Answer> {
    if (signal?.aborted) return { action: 'cancel' };
    signal?.addEventListener('abort', () => this.#withdraw(question.id));
    return new Promise((settle) => this.#waiting.set(question.id, { question, settle }));
  }
}
