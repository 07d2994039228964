import type {
  JSONRPCMessage,
  JSONRPCRequest,
  JSONRPCResponse,
  Transport,
  TransportSendOptions,
} from '@modelcontextprotocol/client';
import { ToolyardError } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { untilAborted } from '@toolyard/core/timing';
import type { Pipe } from '@toolyard/mcp';
import { describeRefusal, isRequest, networkError, RequestLimiter } from '@toolyard/mcp/http';
import { readCallHeaders } from '@toolyard/sdk/http';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import { isSessionLost, requestRefused } from './refusals.js';
import { Sessions } from './sessions.js';
import type { CallHeaders, SseSession, SseSetup } from './sse-session.js';

type SendOptions = TransportSendOptions & { callHeaders?: CallHeaders };

/** A message on its way. A request has a session once it has been sent in one. */
interface Sending {
  controller: AbortController;
  session?: SseSession;
}

/**
 * HTTP+SSE for the MCP client. Sending a request settles when it has been answered, and rejects with
 * a `ToolyardError` whose code says whether the request may have run.
 */
export class SsePipe implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  ontext?: Pipe['ontext'];
  onclose?: (reason?: Error) => void;
  onerror?: (error: Error) => void;

  readonly #sessions: Sessions;
  readonly #limiter: RequestLimiter;
  /** A request is found by its id, and any other message is its own key. */
  readonly #underWay = new Map<unknown, Sending>();
  /** The server's open requests, under ids of ours, since each of its sessions counts from the start. */
  readonly #asked = new Map<unknown, { request: JSONRPCRequest; session: SseSession }>();
  #lastAskedId = 0;
  #isClosed = false;

  constructor(setup: SseSetup) {
    this.#limiter = new RequestLimiter(setup.server.maxRequests);
    this.#sessions = new Sessions(setup, {
      onMessage: (message, session) => this.#receive(message, session),
      // The requests that wait for a session are rejected first, since they are known not to have run.
      onFailure: (error) => setTimeout(() => this.#end(error)),
    });
  }

  async start(): Promise<void> {
    await this.#sessions.current(false);
  }

  async send(message: JSONRPCMessage, options?: SendOptions): Promise<void> {
    if (this.#isClosed) throw new ToolyardError('UNAVAILABLE', 'The connection has been closed.');
    const headers = readCallHeaders(options?.callHeaders);
    if (isRequest(message)) {
      return this.#inTurn(message, (sending) => this.#ask(message, sending, headers));
    }
    if (!('method' in message)) return this.#answer(message, headers);
    if (message.method !== 'notifications/cancelled')
      return this.#tell(message, this.#sessions.usable);
    const cancelled = this.#underWay.get(message.params?.requestId);
    cancelled?.controller.abort();
    return this.#tell(message, cancelled?.session, headers);
  }

  async close(): Promise<void> {
    this.#end();
  }

  #end(reason?: Error): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.onclose?.(reason);
    for (const { controller } of this.#underWay.values()) controller.abort();
    this.#sessions.close();
  }

  #receive(message: JSONRPCMessage, session: SseSession): void {
    if (isRequest(message) && message.id !== null) {
      const id = ++this.#lastAskedId;
      this.#asked.set(id, { request: message, session });
      this.onmessage?.({ ...message, id });
    } else if ('method' in message || (message.id ?? null) !== null) this.onmessage?.(message);
    else if ('error' in message) {
      this.ontext?.(encodeMessage(message));
      this.onerror?.(new Error(`The server reports: ${message.error.message}`));
    }
  }

  async #answer(answer: JSONRPCResponse, headers: CallHeaders): Promise<void> {
    const asked = this.#asked.get(answer.id);
    this.#asked.delete(answer.id);
    if (!asked) return;
    const { request, session } = asked;
    await this.#tell(
      copyExactNumber(request, 'id', { ...answer, id: request.id }),
      session,
      headers,
    );
  }

  async #tell(
    message: JSONRPCMessage,
    session: SseSession | undefined,
    headers?: CallHeaders,
  ): Promise<void> {
    if (!session) return;
    await this.#inTurn(message, ({ controller }) =>
      session.tell(message, controller.signal, true, headers),
    );
  }

  /** A request is sent a second time only if the first was turned away unread. */
  async #ask(request: JSONRPCRequest, sending: Sending, headers: CallHeaders): Promise<void> {
    const { signal } = sending.controller;
    for (let isLastTry = request.method === 'initialize'; ; isLastTry = true) {
      const session = await untilAborted(signal, this.#sessions.current(false));
      sending.session = session;
      const outcome = await session.ask(request, signal, false, headers);
      if ('answer' in outcome) {
        if ('result' in outcome.answer) this.#sessions.succeeded(request);
        return this.onmessage?.(outcome.answer);
      }
      const { refusal } = outcome;
      this.ontext?.(describeRefusal(refusal), { relatedRequestId: request.id });
      if (refusal.rpc?.id === request.id && [400, 404].includes(refusal.status)) {
        return this.onmessage?.(refusal.rpc);
      }
      if (isLastTry || !isSessionLost(refusal)) throw requestRefused(refusal, request);
      sending.session = undefined;
      // What was refused may be the call's own headers, which must not cost the others their session.
      if (headers && !(await session.isLost(signal))) throw requestRefused(refusal, request);
      session.retire();
    }
  }

  async #inTurn(message: JSONRPCMessage, job: (sending: Sending) => Promise<void>): Promise<void> {
    const key = isRequest(message) ? message.id : message;
    const sending = { controller: new AbortController() };
    this.#underWay.set(key, sending);
    try {
      await this.#limiter.send(message, sending.controller, () => job(sending));
    } catch (error) {
      const { aborted, reason } = sending.controller.signal;
      if (!aborted) throw networkError(error);
      if (reason instanceof ToolyardError) throw reason;
    } finally {
      this.#underWay.delete(key);
    }
  }
}
