import type { JSONRPCMessage, JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client';
import { type ConnectContext, ToolyardError } from '@toolyard/core';
import { settlesWithin, startTimer, untilAborted } from '@toolyard/core/timing';
import {
  discardBody,
  type HttpServer,
  mediaTypeOf,
  networkError,
  parseMessages,
  type Refusal,
  readEvents,
  readRefusal,
  readText,
  refusalError,
} from '@toolyard/mcp/http';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import type { HttpResponse } from '@toolyard/sdk/http';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import { messageUrl, underPrefix } from './message-url.js';
import { isSessionLost, noEndpoint, notAStream, streamRefused } from './refusals.js';

const EVENT_STREAM = 'text/event-stream';
/** How long a POST may stay open after its request has been answered, or its stream has ended. */
const LINGER_MS = 1000;
const MAX_RECEIPT_BYTES = 1024;

/** What the sessions of one connection have in common. */
export interface SseSetup {
  server: HttpServer;
  context: ConnectContext;
  /** How long the server has to say where messages go. */
  openingMs: number;
}

/** The headers of the call that a message belongs to, if it has any. */
export type CallHeaders = Readonly<Record<string, string>> | undefined;

interface SessionListener {
  /** Hears all but the answers that are waited for. */
  onMessage(message: JSONRPCMessage, session: SseSession): void;
  onEnd(session: SseSession, reason: ToolyardError): void;
}

/** A request is answered on the stream, or refused in the response to its POST. */
type Outcome = { answer: JSONRPCResponse } | { refusal: Refusal };

interface Waiter {
  id: JSONRPCRequest['id'];
  posted: Promise<void>;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** One stream of events and the address that it gives for messages. The session ends with the stream. */
export class SseSession {
  readonly #stream = new AbortController();
  /** By id as text, since some servers give a number back as a string. */
  readonly #waiters = new Map<string, Waiter>();
  #streamUrl: URL;
  #messageUrl: URL;
  #isRetired = false;
  #pings = 0;

  constructor(
    private readonly setup: SseSetup,
    private readonly listener: SessionListener,
  ) {
    this.#streamUrl = setup.server.url;
    this.#messageUrl = setup.server.url;
  }

  /** Whether it takes new requests. */
  get isUsable(): boolean {
    return !this.#isRetired && !this.#stream.signal.aborted;
  }

  /** Opens the stream, and resolves when the server has said where messages go. */
  async open(quiet: boolean): Promise<void> {
    const { server, openingMs } = this.setup;
    const giveUp = () => {
      if (server.isAuthorizing()) stopTimer = startTimer(openingMs, giveUp);
      else this.end(noEndpoint(`within ${openingMs / 1000} s`));
    };
    let stopTimer = startTimer(openingMs, giveUp);
    const announced = new Promise<void>((resolve) => {
      this.#read(quiet, resolve).catch((error) => this.end(networkError(error)));
    });
    await untilAborted(this.#stream.signal, announced).finally(() => stopTimer());
  }

  /** Sends a request once. If the stream ends before the answer, it rejects with `OUTCOME_UNKNOWN`. */
  async ask(
    request: JSONRPCRequest,
    signal: AbortSignal,
    quiet: boolean,
    callHeaders?: CallHeaders,
  ): Promise<Outcome> {
    const { id } = request;
    const posting = new AbortController();
    const hangUp = () => posting.abort();
    let posted = Promise.resolve();
    signal.throwIfAborted();
    if (this.#stream.signal.aborted) {
      throw new ToolyardError('UNAVAILABLE', this.#stream.signal.reason.message);
    }
    const settled = new Promise<Outcome>((resolve, reject) => {
      const refused = (refusal: Refusal | undefined) => refusal && resolve({ refusal });
      posted = this.#post(request, posting.signal, quiet, callHeaders).then(refused, reject);
      this.#waiters.set(String(id), { id, posted, resolve, reject });
    });
    try {
      const outcome = await untilAborted(signal, settled);
      // The answer often overtakes the response to the POST, whose socket can be used again.
      void settlesWithin(LINGER_MS, posted).then((isOver) => isOver || hangUp());
      return outcome;
    } catch (error) {
      hangUp();
      throw error;
    } finally {
      this.#waiters.delete(String(id));
      if (this.#isRetired) this.retire();
    }
  }

  /** Sends a notification or an answer, which means nothing once the session has ended. */
  async tell(
    message: JSONRPCMessage,
    signal: AbortSignal,
    quiet: boolean,
    callHeaders?: CallHeaders,
  ): Promise<void> {
    if (this.#stream.signal.aborted) return;
    const refusal = await this.#post(message, signal, quiet, callHeaders);
    if (refusal) throw refusalError(refusal);
  }

  /** Asks the server, with the entry's own headers, whether it has forgotten the session. */
  async isLost(signal: AbortSignal): Promise<boolean> {
    const ping = { jsonrpc: '2.0', id: `ping-${++this.#pings}`, method: 'ping' } as const;
    const [posted] = await Promise.allSettled([this.#post(ping, signal, true, undefined)]);
    const refusal = posted.status === 'fulfilled' && posted.value;
    return !this.isUsable || (refusal ? isSessionLost(refusal) : false);
  }

  /** Takes no new requests, and ends when those that the server has accepted are answered. */
  retire(): void {
    this.#isRetired = true;
    if (this.#waiters.size > 0) return;
    this.end(new ToolyardError('UNAVAILABLE', 'The server has forgotten the session.'));
  }

  end(reason: ToolyardError): void {
    if (this.#stream.signal.aborted) return;
    this.#stream.abort(reason);
    const message = `The stream ended before the answer came, so the request may have run. ${reason.message}`;
    const isOwn = reason.code === 'TOO_LARGE' && this.#waiters.size === 1;
    const error = isOwn ? reason : new ToolyardError('OUTCOME_UNKNOWN', message, { cause: reason });
    // The response to a POST may yet show that its request did not run.
    for (const { posted, reject } of this.#waiters.values()) {
      void settlesWithin(LINGER_MS, posted).then(() => reject(error));
    }
    this.listener.onEnd(this, reason);
  }

  async #read(quiet: boolean, onAnnounced: () => void): Promise<never> {
    const { server, context } = this.setup;
    const { signal } = this.#stream;
    const response = await server.fetch(
      { method: 'GET', headers: { accept: EVENT_STREAM }, signal },
      quiet,
    );
    if (!response.ok) throw streamRefused(await readRefusal(response));
    if (mediaTypeOf(response) !== EVENT_STREAM) throw notAStream(response);
    // After a redirect, a relative address starts from where the stream is.
    const served = URL.canParse(response.url) ? new URL(response.url) : server.url;
    if (served.host === server.url.host) this.#streamUrl = served;
    let isAnnounced = false;
    const onNamed = (event: string, data: string) => {
      if (event !== 'endpoint') return;
      this.#messageUrl = messageUrl(data, this.#streamUrl);
      isAnnounced = true;
      onAnnounced();
    };
    const report = (message: string) => context.log({ level: 'warning', message });
    for await (const data of readEvents(response, {}, server.maxMessageBytes, onNamed)) {
      const messages = isAnnounced ? parseMessages(data, report) : [];
      if (messages.length === 0) {
        context.wire?.('received', data);
        context.log({
          level: 'debug',
          message: 'Skipped an event that is no message of the session.',
        });
      }
      for (const message of messages) this.#receive(message);
    }
    if (!isAnnounced) throw noEndpoint('before it ended the stream');
    throw new ToolyardError('UNAVAILABLE', 'The server closed the stream.');
  }

  #receive(message: JSONRPCMessage): void {
    const waiter = 'method' in message ? undefined : this.#waiterOf(message);
    if (!waiter || 'method' in message) this.listener.onMessage(message, this);
    else
      waiter.resolve({
        answer: message.id === waiter.id ? message : { ...message, id: waiter.id },
      });
  }

  #waiterOf(answer: JSONRPCResponse): Waiter | undefined {
    if ((answer.id ?? null) !== null) return this.#waiters.get(String(answer.id));
    // An error with no id is the only request's, but for that which some servers give a notification.
    if (!('error' in answer) || answer.error.code === RPC_CODE.methodNotFound) return undefined;
    return this.#waiters.size === 1 ? [...this.#waiters.values()][0] : undefined;
  }

  async #post(
    message: JSONRPCMessage,
    signal: AbortSignal,
    quiet: boolean,
    callHeaders: CallHeaders,
  ): Promise<Refusal | undefined> {
    const headers = { 'content-type': 'application/json' };
    const body = encodeMessage(message);
    const postTo = async (url: URL) =>
      refusalOf(
        await this.setup.server.fetch(
          { url, method: 'POST', headers, callHeaders, body, signal },
          quiet,
        ),
      );
    const refusal = await postTo(this.#messageUrl);
    const isFirst = 'method' in message && message.method === 'initialize';
    if (!isFirst || !refusal || ![404, 405].includes(refusal.status)) return refusal;
    const prefixed = underPrefix(this.#messageUrl, this.#streamUrl);
    if (!prefixed) return refusal;
    this.#messageUrl = prefixed;
    return postTo(prefixed);
  }
}

/** The body of a success is only a receipt, even where it looks like an answer. */
async function refusalOf(response: HttpResponse): Promise<Refusal | undefined> {
  if (!response.ok) return readRefusal(response);
  // Hanging up on a receipt that is still on its way would cost the socket.
  if (response.headers.has('content-length'))
    await Promise.allSettled([readText(response, MAX_RECEIPT_BYTES)]);
  else await discardBody(response);
  return undefined;
}
