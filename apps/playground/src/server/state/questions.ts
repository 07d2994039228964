import { randomUUID } from 'node:crypto';
import { type Handler, isJsonObject, type JsonObject } from '@toolyard/core';
import type { Ask } from '@toolyard/guard-access';
import type { Question } from '../protocol.js';
import type { Masker } from '../secrets/masker.js';

/** The user's reply, in the shape of an elicitation's result. */
export type Answer = { action: 'accept' | 'decline' | 'cancel'; content?: JsonObject };

/** The approvals and elicitations that wait. Every open page shows them, and any may answer. */
export class Questions {
  readonly #waiting = new Map<string, { question: Question; settle(answer: Answer): void }>();

  constructor(private readonly masker: Masker) {}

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
    return this.#ask(question, call?.signal);
  };

  /** Oldest first. */
  list(): Question[] {
    return [...this.#waiting.values()].map(({ question }) => question);
  }

  /** Does nothing if another page was quicker. */
  answer(id: string, answer: Answer): void {
    this.#waiting.get(id)?.settle(answer);
  }

  async #ask(question: Question, signal?: AbortSignal): Promise<Answer> {
    if (signal?.aborted) return { action: 'cancel' };
    signal?.addEventListener('abort', () => this.answer(question.id, { action: 'cancel' }));
    const answer = await new Promise<Answer>((settle) => {
      this.#waiting.set(question.id, { question, settle });
    });
    this.#waiting.delete(question.id);
    return answer;
  }
}
