import { RPC_CODE } from '../protocol/error-codes.js';
import { rpcCodeOf } from './rpc-error.js';

/** How a server refuses a message that it takes for a request which it does not know. */
const NOT_UNDERSTOOD: readonly unknown[] = [RPC_CODE.methodNotFound, RPC_CODE.invalidRequest];
/** Requests that a server may leave unanswered for good while it goes on with later ones. */
const MAY_LINGER = ['server/discover', 'subscriptions/listen', 'logging/setLevel', 'ping'];

/**
 * Works out which request an error without an id is about. Many servers send one in answer to a
 * notification, which must not fail the request that happens to come next.
 */
export class StrayErrors {
  #lastSent = 0;
  #lastAnswered = 0;
  /** The notifications that may yet be answered, and the last request that went before them. */
  #notices = 0;
  #noticesAfter = 0;
  /** Whether the server answers every notification, which the one in the handshake shows. */
  #answersNotices: boolean | undefined;

  requested(id: number): void {
    this.#lastSent = id;
  }

  notified(method: string): void {
    if (method !== 'notifications/initialized') this.#answersNotices ??= false;
    this.#notices++;
    this.#noticesAfter = this.#lastSent;
  }

  /** An answer shows that the server has read all that was sent before its request. */
  answered(id: number): void {
    if (id > this.#lastAnswered) this.#lastAnswered = id;
    if (id <= this.#noticesAfter) return;
    if (this.#notices > 0) this.#answersNotices ??= false;
    this.#notices = 0;
  }

  /** Whether an error may be about a notification. If so, that one counts as answered. */
  takeAsAboutNotice(error: Error): boolean {
    const namesOne = error.message.includes('notifications/');
    if (this.#notices === 0) return namesOne;
    this.#answersNotices ??= true;
    const isRefusal = NOT_UNDERSTOOD.includes(rpcCodeOf(error)) || namesOne;
    if (!this.#answersNotices && !isRefusal) return false;
    this.#notices--;
    return true;
  }

  /** The only one of the requests in flight that an error can be about, if there is just one. */
  subjectAmong(
    requests: readonly { id: number; context: { method: string } }[],
  ): number | undefined {
    const open = requests.filter(
      ({ id, context }) => id > this.#lastAnswered || !MAY_LINGER.includes(context.method),
    );
    return open.length === 1 ? open[0]?.id : undefined;
  }
}
