import { type JsonObject, ToolyardError } from '@toolyard/core';
import { PendingRequests } from '@toolyard/sdk/jsonrpc';
import { notification, type Send } from '../protocol/messages.js';
import type { WireError } from '../protocol/rpc-error.js';
import { checkRoomForQuestion, type Question, refusal } from '../questions/question.js';

/** The requests that have been put to one client, until it answers them. */
export class OpenQuestions {
  /** Each with the stream on which it was asked. */
  readonly #pending = new PendingRequests<JsonObject, Send>();
  #closed = false;

  get areOpen(): boolean {
    return this.#pending.size > 0;
  }

  /** Asks on this stream. The question is withdrawn once `over` resolves. */
  ask({ method, params }: Question, send: Send, over?: Promise<unknown>): Promise<JsonObject> {
    return this.#pending.start(send, (id) => {
      checkRoomForQuestion(this.#pending.size - 1);
      if (this.#closed || !send({ jsonrpc: '2.0', id, method, params })) {
        throw refusal(`${method} is refused, because the client can no longer be asked.`);
      }
      void over?.then(() => this.#withdraw(id));
    });
  }

  settle(id: unknown, answer: JsonObject | undefined, error: WireError | undefined): void {
    const reason = error?.message ?? 'its response had no result';
    const code = Number.isInteger(error?.code) ? error?.code : undefined;
    if (answer) this.#pending.take(id)?.resolve(answer);
    else this.#pending.take(id)?.reject(refusal(`The client gave no answer: ${reason}`, code));
  }

  /** Refuses what was asked on a stream that has broken, since the call's result cannot arrive. */
  cutOff(send: Send): void {
    for (const { id, context } of this.#pending.list())
      if (context === send) this.#pending.take(id)?.reject(left('The client has disconnected.'));
  }

  /** No answer can come from now on. */
  close(): void {
    this.#closed = true;
    for (const { id } of this.#pending.list())
      this.#pending.take(id)?.reject(left('The client can no longer answer.'));
  }

  #withdraw(id: number): void {
    const question = this.#pending.take(id);
    if (!question) return;
    const { reject, context: send } = question;
    reject(refusal('The call ended before the client had answered.'));
    send(notification('notifications/cancelled', { requestId: id, reason: 'The call has ended.' }));
  }
}

/** Whether a question failed because its client went away, and not because the client refused it. */
export function hasLeft(error: unknown): boolean {
  return error instanceof ToolyardError && error.details?.hasLeft === true;
}

function left(message: string): ToolyardError {
  return new ToolyardError('FORBIDDEN', message, { details: { hasLeft: true } });
}
