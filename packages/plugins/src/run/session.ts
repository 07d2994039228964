import {
  type CallContext,
  isJsonObject,
  type JsonObject,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import { CallersServed, type PendingRequest, PendingRequests } from '@toolyard/sdk/jsonrpc';
import type { PluginManifest } from '../manifest/manifest.js';
import { type CallParams, type Message, toRpcError } from '../worker/protocol.js';
import type { Channel, ChannelListener, OpenChannel } from './channel.js';
import type { Injection } from './injection.js';
import type { Reports } from './reports.js';

const LOAD_TIMEOUT_MS = 30_000;
const TEARDOWN_TIMEOUT_MS = 3_000;
const CANCEL_GRACE_MS = 1_000;

/** A JSON-RPC response of a plugin. */
export interface Answer {
  result?: unknown;
  error?: unknown;
  usage?: unknown;
}

interface RequestContext {
  call: CallContext | undefined;
  cancelTimer?: () => void;
}

export interface SessionParts {
  manifest: PluginManifest;
  injection: Injection;
  reports: Reports;
}

/** The conversation with one process, or one service, of a plugin. */
export class PluginSession implements ChannelListener {
  /** On the monotonic clock. */
  idleSince = performance.now();
  /** True from the moment at which it takes no more calls. */
  over = false;
  readonly #pending = new PendingRequests<Answer, RequestContext>();
  readonly #quota: CallParams['context']['quota'];
  readonly #callers = new CallersServed();
  #channel: Channel | undefined;

  /** `changed` hears when a request has ended, and when the session has. */
  constructor(
    private readonly parts: SessionParts,
    private readonly changed: (session: PluginSession) => void,
  ) {
    const { timeout, memory_mb, concurrency } = parts.manifest.limits;
    this.#quota = { timeoutMs: timeout * 1000, memoryMb: memory_mb, concurrency };
  }

  get load(): number {
    return this.#pending.size;
  }

  async open(open: OpenChannel): Promise<void> {
    const params = this.parts.injection.initializeParams();
    this.#channel = await open(this);
    if (this.over) throw new Error('it ended before it had started');
    const { error } = await this.#request('initialize', params, LOAD_TIMEOUT_MS);
    if (error) throw new Error(toRpcError(error).message);
    this.idleSince = performance.now();
  }

  call(args: JsonObject, call: CallContext): Promise<Answer> {
    const quota = this.#quota;
    const { id: requestId, caller, session } = call;
    this.#callers.add(caller);
    const deadline = Math.min(call.deadline, Date.now() + quota.timeoutMs);
    const params = { arguments: args, context: { requestId, caller, session, deadline, quota } };
    return this.#request('call', params, quota.timeoutMs, call);
  }

  /** Runs the plugin's teardown unless `force` is set or its process is busy. */
  async stop(force = false): Promise<void> {
    const stuck = this.load > 0 && !this.#channel?.abandon;
    const graceful = !force && !stuck && !this.over && this.#channel !== undefined;
    this.over = true;
    if (graceful) {
      const { error } = await this.#request('shutdown', {}, TEARDOWN_TIMEOUT_MS).catch(
        (thrown) => ({ error: thrown }),
      );
      const message = error && `Its teardown failed: ${toRpcError(error).message}`;
      if (message) this.parts.reports.notified('log', { level: 'warning', message }, undefined);
    }
    this.ended('was stopped');
    await this.#channel?.close(!graceful);
  }

  message(message: object): void {
    const { id, method, params }: JsonObject = Object(message);
    if (typeof method !== 'string') {
      this.#finish(id)?.resolve(message);
      return;
    }
    const given = isJsonObject(params) ? params : {};
    const call = this.#pending.get(given.call)?.context.call;
    if (typeof id === 'number' || typeof id === 'string') void this.#serve(id, method, given, call);
    // A worker can only guess which call printed a line.
    else if (method === 'output' && !this.#callers.mayOverhear(call))
      this.parts.reports.notified(method, given, undefined);
    else this.parts.reports.notified(method, given, call);
  }

  printed(line: string, stream: 'stdout' | 'stderr'): void {
    // Standard error may hold a stack, which is for the host and not for the caller.
    const own = stream === 'stdout' && !this.#channel?.abandon;
    const call = own ? this.#pending.list()[0]?.context.call : undefined;
    this.parts.reports.printed(line, stream, this.#callers.mayOverhear(call) ? call : undefined);
  }

  failed(id: Message['id'], error: ToolyardError): void {
    const pending = this.#finish(id);
    if (!pending) return;
    const failure = this.#error(error.code, `at ${error.message}`, pending.context);
    if (error.details) failure.details = { ...failure.details, ...error.details };
    pending.reject(failure);
  }

  ended(how: string, lastLine?: string): void {
    this.over = true;
    for (const { id, context } of this.#pending.list()) {
      this.#finish(id)?.reject(this.#error('OUTCOME_UNKNOWN', how, context, lastLine));
    }
    this.changed(this);
  }

  #request(method: string, params: object, timeoutMs: number, call?: CallContext): Promise<Answer> {
    const context: RequestContext = { call };
    return this.#pending.start(context, (id) => {
      this.#expireAfter(timeoutMs, id, context);
      try {
        this.#channel?.send({ jsonrpc: '2.0', id, method, params });
        call?.onAbort(() => this.#cancel(id));
      } catch (error) {
        const message = `The arguments are not JSON: ${messageOf(error)}`;
        this.#finish(id)?.reject(new ToolyardError('INVALID_ARGUMENTS', message));
      }
    });
  }

  #cancel(id: number): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    this.#expireAfter(CANCEL_GRACE_MS, id, pending.context);
    this.#channel?.send({ jsonrpc: '2.0', method: 'cancel', params: { call: id } });
  }

  #expireAfter(ms: number, id: number, context: RequestContext): void {
    context.cancelTimer?.();
    context.cancelTimer = startTimer(ms, () => this.#expire(id, ms));
  }

  #expire(id: number, timeoutMs: number): void {
    const channel = this.#channel;
    if (!channel?.abandon) this.over = true;
    const pending = this.#finish(id);
    const limit = pending?.context.call ? ' (limits.timeout)' : '';
    pending?.reject(
      this.#error('TIMEOUT', `timed out after ${timeoutMs / 1000} s${limit}`, pending.context),
    );
    channel?.abandon?.(id);
    if (channel?.abandon) channel.send({ jsonrpc: '2.0', method: 'cancel', params: { call: id } });
  }

  #finish(id: unknown): PendingRequest<Answer, RequestContext> | undefined {
    const pending = this.#pending.take(id);
    if (!pending) return undefined;
    pending.context.cancelTimer?.();
    this.idleSince = performance.now();
    this.changed(this);
    return pending;
  }

  async #serve(
    id: Message['id'],
    method: string,
    params: JsonObject,
    call: CallContext | undefined,
  ) {
    try {
      if (params.call != null && !call) throw new Error('The call that this belongs to has ended.');
      const result = await this.parts.injection.serve(method, params, call);
      this.#channel?.send({ jsonrpc: '2.0', id, result });
    } catch (thrown) {
      this.#channel?.send({ jsonrpc: '2.0', id, error: this.parts.injection.refusal(thrown) });
    }
  }

  #error(
    code: ToolyardError['code'],
    what: string,
    { call }: RequestContext,
    lastLine?: string,
  ): ToolyardError {
    const { name, version } = this.parts.manifest;
    const say = (text: string) =>
      call ? `Plugin ${name} ${version} ${text}.` : `the plugin ${text}`;
    if (!lastLine) return new ToolyardError(code, say(what));
    return new ToolyardError(code, say(`${what} (${lastLine})`), { callerMessage: say(what) });
  }
}
