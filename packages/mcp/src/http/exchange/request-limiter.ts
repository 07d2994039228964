import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/client';
import { ToolyardError } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import { isRequest } from './messages.js';
import { Slots } from './slots.js';

const NOTICE_MS = 10_000;
const ERRAND_MS = 30_000;
const ONE_WAY_AT_ONCE = 16;
const ONE_WAY_WAITING = 10_000;
/** The requests that may have no caller whose timeout ends them. */
const ERRANDS = new Set(['logging/setLevel', 'resources/subscribe', 'resources/unsubscribe']);

type Job = () => Promise<void>;

/**
 * Bounds the HTTP requests to one server in number and in time. Notifications and answers have slots
 * of their own, since the requests that fill theirs may be waiting for just these.
 */
export class RequestLimiter {
  readonly #requests: Slots;
  readonly #notices = new Slots(ONE_WAY_AT_ONCE);
  readonly #answers = new Slots(ONE_WAY_AT_ONCE);
  readonly #unsent = new Set<unknown>();

  constructor(maxRequests: number) {
    this.#requests = new Slots(maxRequests);
  }

  /** Runs `job` in its turn. When time is up, `controller` aborts with a `ToolyardError`. */
  async send(message: JSONRPCMessage, controller: AbortController, job: Job): Promise<void> {
    if (isRequest(message)) return this.#request(message, controller, job);
    const { signal } = controller;
    const method = 'method' in message ? message.method : undefined;
    // It is part of the start, which has a limit of its own and may include a login.
    if (method === 'notifications/initialized') return job();
    const cancelled = 'method' in message && method === 'notifications/cancelled' && message.params;
    if (cancelled && this.#unsent.has(cancelled.requestId)) return;
    const slots = method ? this.#notices : this.#answers;
    const what = method ?? 'an answer to its request';
    if (slots.waiting >= ONE_WAY_WAITING) {
      throw new ToolyardError('UNAVAILABLE', `The server is too far behind to be sent ${what}.`);
    }
    await within(method ? NOTICE_MS : ERRAND_MS, what, controller, () => slots.run(signal, job));
  }

  async #request({ id, method }: JSONRPCRequest, controller: AbortController, job: Job) {
    // A subscription lasts as long as the connection, and would keep its slot from calls for good.
    if (method === 'subscriptions/listen') return job();
    const inTurn = () =>
      this.#requests.run(controller.signal, () => {
        this.#unsent.delete(id);
        return job();
      });
    this.#unsent.add(id);
    try {
      await (ERRANDS.has(method) ? within(ERRAND_MS, method, controller, inTurn) : inTurn());
    } finally {
      this.#unsent.delete(id);
    }
  }
}

async function within(ms: number, what: string, controller: AbortController, job: Job) {
  const late = () =>
    new ToolyardError('TIMEOUT', `The server did not take ${what} within ${ms / 1000} s.`);
  await job().finally(startTimer(ms, () => controller.abort(late()), { unref: true }));
}
