import type { JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client';
import { messageOf, ToolyardError } from '@toolyard/core';
import { settlesWithin, withTimeout } from '@toolyard/core/timing';
import {
  discardBody,
  networkError,
  readRefusal,
  refetchLists,
  refusalError,
  SessionSettings,
} from '@toolyard/mcp/http';
import { HEADER } from '@toolyard/mcp/protocol';
import type { HttpResponse } from '@toolyard/sdk/http';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import { isSessionLost } from './refusal-kinds.js';
import { keepSessionStream, type StreamHost } from './standing-stream.js';
import type { Exchange, SessionState } from './wire.js';

const RENEWAL_TIMEOUT_MS = 30_000;
const STREAM_WAIT_MS = 250;
const GOODBYE_TIMEOUT_MS = 1000;

/** A session of 2025-11-25 or earlier, which is begun again when the server has forgotten it. */
export class RemoteSession {
  state: SessionState = {};
  #initialize: JSONRPCRequest | undefined;
  readonly #settings = new SessionSettings();
  #renewal: Promise<void> | undefined;
  #pings = 0;
  #stream = new AbortController();
  readonly #ended = new AbortController();

  constructor(private readonly host: StreamHost) {}

  /** Takes note of a request that the server has accepted. */
  accepted(request: JSONRPCRequest, response: HttpResponse): void {
    if (request.method === 'initialize') {
      this.#initialize = request;
      this.state = { id: response.headers.get(HEADER.sessionId) ?? undefined };
    } else this.#settings.note(request);
  }

  /** Opens the stream of notices, and waits a moment for it: a server drops what it cannot send. */
  async listen(): Promise<void> {
    this.#stream.abort();
    if (this.#ended.signal.aborted) return;
    this.#stream = new AbortController();
    const session = this.state;
    const exchange = { session, signal: this.#stream.signal, quiet: true };
    const tried = new Promise<void>((resolve) => {
      const renew = () => this.renew(session);
      void keepSessionStream(this.host, exchange, { tried: resolve, renew });
    });
    await settlesWithin(STREAM_WAIT_MS, tried);
  }

  /** Asks the server, with the entry's own headers, whether it has forgotten a session. */
  async isLost(session: SessionState, signal: AbortSignal): Promise<boolean> {
    if (this.state !== session || this.#renewal) return true;
    const ping = { jsonrpc: '2.0', id: `ping-${++this.#pings}`, method: 'ping' } as const;
    const exchange = { session, signal, quiet: true };
    const [sent] = await Promise.allSettled([this.host.wire.post(ping, exchange)]);
    if (sent.status === 'rejected') return false;
    if (!sent.value.ok) return isSessionLost(await readRefusal(sent.value), ping);
    await discardBody(sent.value);
    return false;
  }

  /** Replaces a lost session, once for all who have found it lost. */
  async renew(lost: SessionState): Promise<void> {
    if (this.state !== lost) return;
    this.#renewal ??= this.#begin().finally(() => {
      this.#renewal = undefined;
    });
    await this.#renewal;
  }

  /** Tells the server that it can forget the session. */
  async end(): Promise<void> {
    this.#ended.abort();
    this.#stream.abort();
    if (!this.state.id) return;
    const goodbye = withTimeout(GOODBYE_TIMEOUT_MS, (signal) =>
      this.host.wire.delete({ session: this.state, signal, quiet: true }),
    );
    await Promise.allSettled([goodbye]);
  }

  async #begin(): Promise<void> {
    const { context } = this.host;
    // A server may leave the stream of an answer open, which nothing else would ever close.
    const over = new AbortController();
    const handshake = () => this.#handshake(over.signal);
    try {
      this.state = await withTimeout(RENEWAL_TIMEOUT_MS, handshake, { signal: this.#ended.signal });
    } catch (thrown) {
      const cause = networkError(thrown);
      if (cause.code === 'AUTH_REQUIRED') throw cause;
      const message = `The server lost the session and gave no new one. ${messageOf(cause)}`;
      const error = new ToolyardError('UNAVAILABLE', message, { cause, details: cause.details });
      // Only connecting from the start helps with a server that has become another.
      if (cause.code === 'PROTOCOL') setTimeout(() => context.closed(error));
      throw error;
    } finally {
      over.abort();
    }
    context.log({ level: 'debug', message: 'The server lost the session, and gave a new one.' });
    await this.listen();
    refetchLists(context);
  }

  /** Sends again what began the lost session and what was set in it. */
  async #handshake(signal: AbortSignal): Promise<SessionState> {
    const exchange: Exchange = { session: {}, signal, quiet: true };
    const answer = this.#initialize && (await this.#repeat(this.#initialize, exchange));
    if (!answer || 'error' in answer) {
      throw new ToolyardError('PROTOCOL', answer?.error.message ?? 'It never had one.');
    }
    exchange.session.revision = String(answer.result.protocolVersion);
    const initialized = { jsonrpc: '2.0', method: 'notifications/initialized' } as const;
    this.host.context.wire?.('sent', encodeMessage(initialized));
    await discardBody(await this.host.wire.post(initialized, exchange));
    for (const setting of this.#settings.list()) await this.#repeat(setting, exchange);
    return exchange.session;
  }

  async #repeat(request: JSONRPCRequest, exchange: Exchange): Promise<JSONRPCResponse> {
    const { wire, deliver, context } = this.host;
    context.wire?.('sent', encodeMessage(request));
    const response = await wire.post(request, exchange);
    if (!response.ok) throw refusalError(await readRefusal(response));
    exchange.session.id ??= response.headers.get(HEADER.sessionId) ?? undefined;
    const answered = await new Promise<JSONRPCResponse>((answer, reject) => {
      wire.follow(request, response, exchange, { other: deliver, answer }).catch(reject);
    });
    context.wire?.('received', encodeMessage(answered));
    return answered;
  }
}
