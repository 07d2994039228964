import type { JSONRPCMessage, JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client';
import { type ConnectContext, ToolyardError } from '@toolyard/core';
import { backOffMs, sleep } from '@toolyard/core/timing';
import {
  discardBody,
  type HttpServer,
  mediaTypeOf,
  parseMessages,
  readEvents,
  readText,
  type StreamPosition,
} from '@toolyard/mcp/http';
import { HEADER } from '@toolyard/mcp/protocol';
import { type HttpResponse, retryAfterMs } from '@toolyard/sdk/http';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import { addRoutingHeaders, answers, revisionOf } from './messages.js';

export const EVENT_STREAM = 'text/event-stream';
const EITHER_TYPE = `application/json, ${EVENT_STREAM}`;
const RESUME_ATTEMPTS = 3;
const FIRST_RESUME_MS = 100;
const LONGEST_RESUME_MS = 400;

export interface WireOptions {
  server: HttpServer;
  context: ConnectContext;
}

/** What the requests of one session have in common. A server without sessions gives no `id`. */
export interface SessionState {
  id?: string;
  revision?: string;
}

/** What the HTTP requests that serve one message have in common. */
export interface Exchange {
  session: SessionState;
  signal: AbortSignal;
  headers?: Readonly<Record<string, string>>;
  /** Those of the call that the message belongs to. */
  callHeaders?: Readonly<Record<string, string>> | undefined;
  /** True when nobody waits for it, so that it must not begin a login. */
  quiet?: boolean;
}

/** The HTTP requests of streamable HTTP, and the reading of their responses. */
export class Wire {
  /** True once a response has held the event with which a stream of HTTP+SSE begins. */
  hasMetEndpoint = false;

  constructor(private readonly options: WireOptions) {}

  async post(message: JSONRPCMessage, exchange: Exchange): Promise<HttpResponse> {
    const headers = {
      accept: EITHER_TYPE,
      'content-type': 'application/json',
      ...exchange.headers,
    };
    addRoutingHeaders(headers, message);
    const body = encodeMessage(message);
    try {
      return await this.#fetch('POST', headers, exchange, body);
    } catch (error) {
      // A server may close an idle connection just as it is used. Only listing is safe to repeat.
      const isListing = 'method' in message && /\/(list|discover)$/.test(message.method);
      if (!isListing || error instanceof ToolyardError || exchange.signal.aborted) throw error;
      return this.#fetch('POST', headers, exchange, body);
    }
  }

  get({ lastEventId }: StreamPosition, exchange: Exchange): Promise<HttpResponse> {
    const headers = { accept: EVENT_STREAM, ...(lastEventId && { 'last-event-id': lastEventId }) };
    return this.#fetch('GET', headers, exchange);
  }

  async delete(exchange: Exchange): Promise<void> {
    await discardBody(await this.#fetch('DELETE', {}, exchange));
  }

  /** Passes on the messages of a successful response, be it JSON or a stream. `onText` gets the rest. */
  async read(
    response: HttpResponse,
    position: StreamPosition,
    onMessage: (message: JSONRPCMessage) => void,
    onText = (text: string) => this.options.context.wire?.('received', text),
  ): Promise<void> {
    const { server, context } = this.options;
    const { maxMessageBytes } = server;
    const report = (message: string) => context.log({ level: 'warning', message });
    const type = mediaTypeOf(response);
    if (type === EVENT_STREAM) {
      const onOther = (event: string) => {
        this.hasMetEndpoint ||= event === 'endpoint';
      };
      for await (const data of readEvents(response, position, maxMessageBytes, onOther)) {
        const messages = parseMessages(data, report);
        for (const message of messages) onMessage(message);
        if (messages.length > 0) continue;
        onText(data);
        context.log({ level: 'debug', message: 'Skipped an event that is not JSON-RPC.' });
      }
      return;
    }
    const body = await readText(response, maxMessageBytes);
    const messages = parseMessages(body, report);
    if (messages.length === 0) {
      onText(body);
      throw new ToolyardError(
        'PROTOCOL',
        `The server's answer (HTTP ${response.status}, ${type || 'no content type'}) is not ` +
          'JSON-RPC. Check that uri is its MCP endpoint, which often ends in /mcp.',
      );
    }
    for (const message of messages) onMessage(message);
  }

  /**
   * Passes on all that a request's response holds. A stream that breaks off before the answer is
   * taken up again where the server allows it; the request itself is never repeated.
   */
  async follow(
    request: JSONRPCRequest,
    first: HttpResponse,
    exchange: Exchange,
    receiver: {
      other(message: JSONRPCMessage): void;
      answer(message: JSONRPCResponse): void;
      text?(text: string): void;
    },
  ): Promise<void> {
    const position: StreamPosition = {};
    let answered = false;
    let cause: unknown;
    const take = (message: JSONRPCMessage): void => {
      if (answered || !answers(message, request)) receiver.other(message);
      else {
        answered = true;
        receiver.answer(message.id === request.id ? message : { ...message, id: request.id });
      }
    };
    for (let failures = 0, response: HttpResponse | undefined = first; ; response = undefined) {
      const before = position.lastEventId;
      let askedMs = 0;
      try {
        response ??= await this.get(position, exchange);
        if (!response.ok) {
          await discardBody(response);
          if (response.status < 500 && ![409, 429].includes(response.status)) break;
          askedMs = retryAfterMs(response.headers) ?? 0;
        } else {
          await this.read(response, position, take, receiver.text);
          // A server may have its clients poll for as long as the work takes.
          if (position.retryMs) failures = 0;
        }
      } catch (error) {
        const isFinal =
          error instanceof ToolyardError && (response === first || error.code === 'TOO_LARGE');
        if (isFinal && !answered) throw error;
        cause = error;
      }
      if (answered) return;
      failures = position.lastEventId === before ? failures + 1 : 0;
      if (!position.lastEventId || revisionOf(request) || failures >= RESUME_ATTEMPTS) break;
      const delayMs = position.retryMs || backOffMs(failures, FIRST_RESUME_MS, LONGEST_RESUME_MS);
      await sleep(Math.max(delayMs, askedMs), exchange.signal);
    }
    throw new ToolyardError(
      'OUTCOME_UNKNOWN',
      'The connection ended before the server had answered, so the request may have run.',
      { cause },
    );
  }

  #fetch(
    method: 'GET' | 'POST' | 'DELETE',
    headers: Record<string, string>,
    { session, signal, quiet, callHeaders }: Exchange,
    body?: string,
  ): Promise<HttpResponse> {
    if (session.id) headers[HEADER.sessionId] = session.id;
    if (session.revision) headers[HEADER.protocolVersion] ??= session.revision;
    return this.options.server.fetch(
      { method, headers, callHeaders, body, signal },
      quiet ?? false,
    );
  }
}
