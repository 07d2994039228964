import type { JsonObject } from '@toolyard/core';
import { isRequest, notification, paramsOf } from './messages.js';

/**
 * Each gateway numbers its questions anew. Those of a later one are moved past all earlier ones, so
 * that a late answer to an old question is not taken for the answer to a new one.
 */
export class QuestionIds {
  readonly #open = new Set<number>();
  #offset = 0;
  #next = 0;

  /** Gives a message of the gateway's the client's numbering. Says whether that changed it. */
  toClient(message: JsonObject): boolean {
    const params = paramsOf(message);
    if (isRequest(message) && typeof message.id === 'number') {
      const id = message.id + this.#offset;
      message.id = id;
      this.#open.add(id);
      this.#next = Math.max(this.#next, id + 1);
    } else if (
      message.method === 'notifications/cancelled' &&
      typeof params.requestId === 'number'
    ) {
      params.requestId += this.#offset;
      this.#open.delete(Number(params.requestId));
    } else return false;
    return this.#offset > 0;
  }

  /** The reverse, for the client's answer. `stale` is one to a gateway that has gone. */
  toGateway(message: JsonObject): 'same' | 'changed' | 'stale' {
    const { id, method } = message;
    if (method !== undefined || typeof id !== 'number') return 'same';
    this.#open.delete(id);
    if (this.#offset === 0) return 'same';
    message.id = id - this.#offset;
    return id < this.#offset ? 'stale' : 'changed';
  }

  /** The gateway has gone. Gives the notices that withdraw its open questions. */
  withdrawAll(): JsonObject[] {
    const open = [...this.#open];
    this.#open.clear();
    this.#offset = this.#next;
    const reason = "Toolyard's daemon has ended.";
    return open.map((requestId) => notification('notifications/cancelled', { requestId, reason }));
  }
}
