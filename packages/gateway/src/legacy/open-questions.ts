import type { JsonObject } from '@toolyard/core';
import { notification, type Send } from '../protocol/messages.js';
import { type Question, refusal } from '../protocol/questions.js';
import type { WireError } from '../protocol/rpc-error.js';

interface Waiting {
  send: Send;
  resolve(answer: JsonObject): void;
  reject(error: Error): void;
}

/** The requests that have been put to one client, until it answers them. */
export class OpenQuestions {
  readonly #waiting = new Map<unknown, Waiting>();
  #lastId = 0;
  #closed = false;

  /** Asks on a request's own stream. The question is withdrawn once `over` resolves. */
  ask({ method, params }: Question, send: Send, over: Promise<unknown>): Promise<JsonObject> {
    const id = ++this.#lastId;
    const withdraw = (): void => {
      if (!this.#waiting.has(id)) return;
      this.#take(id)?.reject(refusal('The call ended before the client had answered.'));
      send(
        notification('notifications/cancelled', { requestId: id, reason: 'The call has ended.' }),
      );
    };
    return new Promise((resolve, reject) => {
      if (this.#closed || !send({ jsonrpc: '2.0', id, method, params })) {
        throw refusal(`${method} is refused, because the client can no longer be asked.`);
      }
      this.#waiting.set(id, { send, resolve, reject });
      void over.then(withdraw);
    });
  }

  settle(id: unknown, answer: JsonObject | undefined, error: WireError | undefined): void {
    const waiting = this.#take(id);
    if (answer) waiting?.resolve(answer);
    else
      waiting?.reject(
        refusal(
          `The client gave no answer: ${error?.message ?? 'its response had no result'}`,
          error?.code,
        ),
      );
  }

  /** Refuses what was asked on a stream that has broken, since the call's result cannot arrive. */
  cutOff(send: Send): void {
    for (const [id, waiting] of this.#waiting)
      if (waiting.send === send) this.#take(id)?.reject(refusal('The client has disconnected.'));
  }

  /** No answer can come from now on. */
  close(): void {
    this.#closed = true;
    for (const { reject } of this.#waiting.values())
      reject(refusal('The client can no longer answer.'));
    this.#waiting.clear();
  }

  #take(id: unknown): Waiting | undefined {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    return waiting;
  }
}
