import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/client';
import { ToolyardError } from '@toolyard/core';
import { backOffMs, startTimer, withTimeout } from '@toolyard/core/timing';
import { networkError, refetchLists, SessionSettings } from '@toolyard/mcp/http';
import { encodeMessage } from '@toolyard/sdk/jsonrpc';
import { requestRefused } from './refusals.js';
import { SseSession, type SseSetup } from './sse-session.js';

const FIRST_DELAY_MS = 100;
const MAX_DELAY_MS = 15_000;
const STEADY_MS = 5000;
const HANDSHAKE_MS = 30_000;

interface SessionsListener {
  onMessage(message: JSONRPCMessage, session: SseSession): void;
  /** No new session could be had, and only connecting from the start can help. */
  onFailure(error: ToolyardError): void;
}

/** The sessions of one connection. One that has ended or expired is replaced by its like. */
export class Sessions {
  readonly #open = new Set<SseSession>();
  readonly #settings = new SessionSettings();
  readonly #closed = new AbortController();
  #initialize: JSONRPCRequest | undefined;
  #newest: SseSession | undefined;
  #beginning: Promise<SseSession> | undefined;
  #begunAt = 0;
  #earlyEnds = 0;
  #hasServed = false;
  #stopTimer: (() => void) | undefined;

  constructor(
    private readonly setup: SseSetup,
    private readonly listener: SessionsListener,
  ) {}

  /** The session that takes requests now, if there is one. */
  get usable(): SseSession | undefined {
    return this.#newest?.isUsable ? this.#newest : undefined;
  }

  /** The usable session, or a new one, which is begun once for all who wait for it. */
  async current(quiet: boolean): Promise<SseSession> {
    this.#closed.signal.throwIfAborted();
    if (this.usable) return this.usable;
    this.#beginning ??= this.#begin(quiet).finally(() => {
      this.#beginning = undefined;
    });
    return this.#beginning;
  }

  /** Takes note of a request that has been answered with a result. */
  succeeded(request: JSONRPCRequest): void {
    this.#hasServed = true;
    if (request.method === 'initialize') this.#initialize = request;
    else this.#settings.note(request);
  }

  close(): void {
    const reason = new ToolyardError('UNAVAILABLE', 'The connection has been closed.');
    this.#closed.abort(reason);
    this.#stopTimer?.();
    for (const session of this.#open) session.end(reason);
  }

  async #begin(quiet: boolean): Promise<SseSession> {
    this.#stopTimer?.();
    const session = new SseSession(this.setup, {
      onMessage: this.listener.onMessage,
      onEnd: (ended, reason) => this.#ended(ended, reason),
    });
    this.#open.add(session);
    if (this.#initialize) await this.#renew(session, this.#initialize, quiet);
    else await session.open(quiet);
    this.#newest = session;
    this.#begunAt = performance.now();
    if (!session.isUsable) this.#reconnectSoon();
    return session;
  }

  async #renew(session: SseSession, initialize: JSONRPCRequest, quiet: boolean): Promise<void> {
    const { context } = this.setup;
    const late = `It did not finish the handshake within ${HANDSHAKE_MS / 1000} s.`;
    try {
      await session.open(quiet);
      await withTimeout(HANDSHAKE_MS, (signal) => this.#handshake(session, initialize, signal), {
        signal: this.#closed.signal,
        error: () => new ToolyardError('TIMEOUT', late),
      });
    } catch (thrown) {
      const cause = networkError(thrown);
      session.end(cause);
      // A restart would need the login too. The next call asks for it.
      if (cause.code === 'AUTH_REQUIRED') throw cause;
      const message = `The session has ended, and the server gave no new one. ${cause.message}`;
      const error = new ToolyardError('UNAVAILABLE', message, { cause });
      this.listener.onFailure(error);
      throw error;
    }
    context.log({
      level: 'debug',
      message: 'The session had ended, and the server gave a new one.',
    });
    // A server that refuses every list for its session would otherwise be asked without end.
    if (this.#hasServed) refetchLists(context);
    this.#hasServed = false;
  }

  /** Sends again what began the first session and what has been set since. */
  async #handshake(session: SseSession, initialize: JSONRPCRequest, signal: AbortSignal) {
    const { context } = this.setup;
    const repeat = async (request: JSONRPCRequest) => {
      context.wire?.('sent', encodeMessage(request));
      const outcome = await session.ask(request, signal, true);
      if ('answer' in outcome) context.wire?.('received', encodeMessage(outcome.answer));
      return outcome;
    };
    const outcome = await repeat(initialize);
    if ('refusal' in outcome) throw requestRefused(outcome.refusal, initialize);
    if ('error' in outcome.answer)
      throw new ToolyardError('PROTOCOL', outcome.answer.error.message);
    const initialized = { jsonrpc: '2.0', method: 'notifications/initialized' } as const;
    context.wire?.('sent', encodeMessage(initialized));
    await session.tell(initialized, signal, true);
    for (const setting of this.#settings.list()) await repeat(setting);
  }

  #ended(session: SseSession, reason: ToolyardError): void {
    this.#open.delete(session);
    if (session !== this.#newest || this.#beginning || this.#closed.signal.aborted) return;
    this.setup.context.log({ level: 'debug', message: `The stream is down. ${reason.message}` });
    this.#reconnectSoon();
  }

  /** Notices come only while a stream is open, so a new one does not wait for the next call. */
  #reconnectSoon(): void {
    if (performance.now() - this.#begunAt > STEADY_MS) this.#earlyEnds = 0;
    const reconnect = () =>
      this.current(true).catch((error) =>
        this.setup.context.log({ level: 'debug', message: networkError(error).message }),
      );
    this.#stopTimer = startTimer(
      backOffMs(this.#earlyEnds++, FIRST_DELAY_MS, MAX_DELAY_MS),
      reconnect,
    );
  }
}
