import type { JSONRPCMessage, JSONRPCRequest, Transport } from '@modelcontextprotocol/client';
import { ToolyardError } from '@toolyard/core';
import type { Pipe, PipeSendOptions } from '@toolyard/mcp';
import {
  describeRefusal,
  discardBody,
  isRequest,
  networkError,
  type Refusal,
  RequestLimiter,
  readRefusal,
  refusalError,
} from '@toolyard/mcp/http';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { type HttpResponse, readCallHeaders } from '@toolyard/sdk/http';
import { LingeringStreams } from './lingering-streams.js';
import { openedInTime } from './opened-in-time.js';
import { hasChangedRevision, isSessionLost, mayBeLegacySse } from './refusal-kinds.js';
import { RemoteSession } from './remote-session.js';
import type { StreamHost } from './standing-stream.js';
import { type Exchange, Wire, type WireOptions } from './wire.js';

type Sending = Omit<Exchange, 'session'>;

interface PipeOptions extends WireOptions {
  /** How long to wait for an answer to `server/discover` before trying the older protocol. */
  probeTimeoutMs: number | undefined;
}

/**
 * Streamable HTTP for the MCP client. Sending a request settles when it has been answered, and
 * rejects with a `ToolyardError` whose code says whether the request may have run.
 */
export class HttpPipe implements Transport {
  readonly hasPerRequestStream = true;
  onmessage?: (message: JSONRPCMessage, extra?: object) => void;
  ontext?: Pipe['ontext'];
  onclose?: () => void;
  onerror?: (error: Error) => void;

  readonly #host: StreamHost;
  readonly #session: RemoteSession;
  readonly #limiter: RequestLimiter;
  readonly #underWay = new Set<AbortController>();
  readonly #lingering = new LingeringStreams();
  #closing: Promise<void> | undefined;
  #isRefusedAsBySse = false;

  constructor(private readonly options: PipeOptions) {
    const deliver = (message: JSONRPCMessage) => this.onmessage?.(message);
    this.#host = { wire: new Wire(options), context: options.context, deliver };
    this.#session = new RemoteSession(this.#host);
    this.#limiter = new RequestLimiter(options.server.maxRequests);
    options.context.defer(() => this.close());
  }

  /** Whether the server has met the handshake as one of HTTP+SSE would. */
  get mayBeLegacySse(): boolean {
    return this.#isRefusedAsBySse || this.#host.wire.hasMetEndpoint;
  }

  async start(): Promise<void> {}

  setProtocolVersion(revision: string): void {
    this.#session.state.revision = revision;
  }

  async send(message: JSONRPCMessage, options: PipeSendOptions = {}): Promise<void> {
    if (this.#closing) throw new ToolyardError('UNAVAILABLE', 'The connection has been closed.');
    const { requestController: controller = new AbortController(), headers } = options;
    if (controller.signal.aborted) return;
    const callHeaders = readCallHeaders(options.callHeaders);
    const abort = () => controller.abort();
    this.#underWay.add(controller);
    const sending = { signal: controller.signal, headers, callHeaders };
    try {
      await this.#limiter.send(message, controller, () => this.#deliver(message, sending, abort));
    } catch (error) {
      const { aborted, reason } = controller.signal;
      if (!aborted) throw networkError(error);
      if (reason instanceof ToolyardError) throw reason;
    } finally {
      this.#underWay.delete(controller);
    }
  }

  close(): Promise<void> {
    if (this.#closing) return this.#closing;
    for (const controller of this.#underWay) controller.abort();
    this.#closing = this.#session.end();
    this.onclose?.();
    return this.#closing;
  }

  #deliver(message: JSONRPCMessage, sending: Sending, abort: () => void): Promise<void> {
    if (!isRequest(message)) return this.#tell(message, sending);
    if (message.method === 'server/discover') return this.#probe(message, sending, abort);
    if (message.method !== 'subscriptions/listen') return this.#ask(message, sending, abort);
    return openedInTime(sending, (own, opened) => this.#ask(message, own, abort, opened));
  }

  /** Sends a notification, or the answer to a request of the server. */
  async #tell(message: JSONRPCMessage, sending: Sending): Promise<void> {
    const beginsSession = 'method' in message && message.method === 'notifications/initialized';
    const exchange = { ...sending, session: this.#session.state, quiet: !beginsSession };
    const response = await this.#host.wire.post(message, exchange);
    if (!response.ok) throw refusalError(await readRefusal(response));
    await discardBody(response);
    if (beginsSession) await this.#session.listen();
  }

  /** Older servers meet the probe with any status, with silence or by hanging up. */
  async #probe(request: JSONRPCRequest, sending: Sending, abort: () => void): Promise<void> {
    const { probeTimeoutMs, server } = this.options;
    // When a pipe closes during the probe, the client begins again with `initialize` on another.
    let wasBusy = false;
    const check = () => {
      if (!wasBusy && !server.isAuthorizing()) void this.close();
      wasBusy = server.isAuthorizing();
    };
    const timer = probeTimeoutMs && setInterval(check, probeTimeoutMs);
    try {
      await this.#ask(request, sending, abort);
    } catch (error) {
      if (!(error instanceof ToolyardError) || error.details?.status === undefined) throw error;
      // A server that says when to come back is busy, which shows nothing of its age.
      if (error.code !== 'PROTOCOL' && error.details.retryAfterMs !== undefined) throw error;
      throw new ToolyardError('PROTOCOL', error.message);
    } finally {
      clearInterval(timer);
    }
  }

  async #ask(
    request: JSONRPCRequest,
    sending: Sending,
    abort: () => void,
    opened?: () => void,
  ): Promise<void> {
    const { wire } = this.#host;
    for (let renewed = false; ; renewed = true) {
      const session = request.method === 'initialize' ? {} : this.#session.state;
      const quiet = request.method === 'subscriptions/listen';
      const exchange = { session, quiet, ...sending };
      const response = await wire.post(request, exchange);
      if (response.ok) {
        opened?.();
        return await this.#receive(request, response, exchange, abort);
      }
      const refusal = await readRefusal(response);
      this.ontext?.(describeRefusal(refusal), { relatedRequestId: request.id });
      if (renewed || !session.id || !isSessionLost(refusal, request)) {
        return this.#refused(request, refusal, sending);
      }
      // What was refused may be the call's own headers, which must not cost the others their session.
      if (sending.callHeaders && !(await this.#session.isLost(session, sending.signal))) {
        throw refusalError(refusal);
      }
      await this.#session.renew(session);
    }
  }

  async #receive(
    request: JSONRPCRequest,
    response: HttpResponse,
    exchange: Exchange,
    abort: () => void,
  ): Promise<void> {
    this.#session.accepted(request, response);
    try {
      await this.#host.wire.follow(request, response, exchange, {
        other: (message) => this.onmessage?.(message, { relatedRequestId: request.id }),
        text: (text) => this.ontext?.(text, { relatedRequestId: request.id }),
        answer: (message) => {
          this.#lingering.add(abort);
          this.onmessage?.(message);
        },
      });
    } finally {
      this.#lingering.delete(abort);
    }
  }

  #refused(request: JSONRPCRequest, refusal: Refusal, { callHeaders }: Sending): void {
    const { rpc, status } = refusal;
    const isHandshake = request.method === 'initialize' || request.method === 'server/discover';
    if (request.method === 'initialize') this.#isRefusedAsBySse = mayBeLegacySse(refusal);
    if (!isHandshake && hasChangedRevision(refusal)) {
      if (callHeaders) {
        // A list is fetched without them, and restarts the extension if the server has changed.
        this.options.context.toolsChanged();
        throw refusalError(refusal);
      }
      const { message } = refusalError(refusal, 'It has changed, and is being connected again.');
      const error = new ToolyardError('UNAVAILABLE', message);
      // The call is rejected first, since it is known not to have run.
      setTimeout(() => this.options.context.closed(error));
      throw error;
    }
    const isAnswer = rpc?.id === request.id || rpc?.error.code === RPC_CODE.unsupportedVersion;
    if (rpc && isAnswer && (status === 400 || status === 404)) {
      this.onmessage?.({ ...rpc, id: request.id });
      return;
    }
    throw refusalError(refusal);
  }
}
