import {
  type CallContext,
  type ConnectContext,
  isJsonObject,
  type JsonObject,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { CallersServed, type PendingRequest, PendingRequests } from '@toolyard/sdk/jsonrpc';
import type { Pipe, PipeMessage, PipeSendOptions } from '../pipe.js';
import { META } from '../protocol/revisions.js';
import { withTasks } from '../tasks/with-tasks.js';
import { AbandonedCalls, ownerOf } from './abandoned-calls.js';
import { HangWatch } from './hang-watch.js';
import { readAnswer } from './read-answer.js';
import { fromRpcError } from './rpc-error.js';
import { StrayErrors } from './stray-errors.js';
import { WireTap } from './wire-tap.js';

/** For whom a request is made, and how it is sent. */
export interface Origin {
  /** Gets the request's progress, and cancels it. */
  call?: CallContext;
  /** Cancels the request, in place of its call if it has one. */
  signal?: AbortSignal;
  headers?: Readonly<Record<string, string>>;
  /** Hears that the server has accepted a `subscriptions/listen`, and for what. */
  onAcknowledged?(notifications: unknown): void;
}

interface RequestContext {
  method: string;
  origin: Origin;
  stream: AbortController | undefined;
}

/** What a session hands on. */
export interface SessionListener {
  /** A request or notification of the server's; `related` is the request it came with, if known. */
  onMessage(message: PipeMessage, related: unknown): void;
  onProblem(message: string, level?: 'warning'): void;
}

/** The client's side of one pipe. Each request is settled once, by an answer, an abort or the end. */
export class ClientSession {
  readonly pipe: Pipe;
  /** Each hears the reason when the pipe has closed, from either side. */
  readonly endListeners = new Set<(reason: Error) => void>();
  /** The `_meta` of every request on the modern revision, and absent on the others. */
  envelope: JsonObject | undefined;
  /** The revision that is spoken, once the handshake is done. */
  revision = '';
  /** What the transport adds to a call's `_meta`. */
  metaOf: ((call: CallContext) => JsonObject) | undefined;
  /** True when a modern server has tasks, so that each call declares that it can follow one. */
  declaresTasks = false;
  /** The calls that are waiting for a task, each with the server's id of it. */
  readonly following = new Map<CallContext, string>();
  readonly callers = new CallersServed();
  readonly #listener: SessionListener;
  readonly #tap: WireTap;
  readonly #pending = new PendingRequests<JsonObject, RequestContext>();
  readonly #abandoned = new AbandonedCalls();
  readonly #strays = new StrayErrors();
  readonly #hangs = new HangWatch({
    // Only an answer matters, and a failure to send is reported as the end of the pipe.
    probe: () => void this.request('ping', {}).catch(() => undefined),
    calls: () => this.#pending.list().flatMap(({ id, context }) => (context.origin.call ? id : [])),
    giveUp: (reason) => this.#end(reason),
  });
  /** How many calls in flight are not relayed for a client. */
  #hostCalls = 0;
  #endedBy: Error | undefined;
  #closing: Promise<void> | undefined;

  constructor(pipe: Pipe, listener: SessionListener, context: Pick<ConnectContext, 'wire'>) {
    this.pipe = pipe;
    this.#listener = listener;
    this.#tap = new WireTap(context, {
      of: (id) => this.originOf(id)?.call,
      only: () => this.causesOf(undefined).find((call) => this.callers.mayOverhear(call)),
    });
    pipe.ontext = (text, extra) => this.#tap.text(text, extra?.relatedRequestId);
    pipe.onmessage = (message, extra) => {
      try {
        const related = isJsonObject(extra) ? extra.relatedRequestId : undefined;
        this.#tap.received(message, related);
        if (typeof message.method !== 'string') this.#settle(message);
        else listener.onMessage(message, related);
      } catch (error) {
        // This runs in a stream's listener, where a throw would end the host.
        listener.onProblem(`A message could not be handled: ${messageOf(error)}`);
      }
    };
    pipe.onerror = (error) => listener.onProblem(messageOf(error));
    pipe.onclose = (reason) =>
      this.#end(reason instanceof Error ? reason : new Error('The server closed the connection.'));
  }

  /** Why the pipe closed, once it has. */
  get endedBy(): Error | undefined {
    return this.#endedBy;
  }

  /** Sends a request, adding `_meta` to `params`, and resolves with its result. */
  request(method: string, params: JsonObject, origin: Origin = {}): Promise<JsonObject> {
    const { call, signal } = origin;
    const stream = this.pipe.hasPerRequestStream ? new AbortController() : undefined;
    let id = 0;
    const answer = this.#pending.start({ method, origin, stream }, (given) => {
      id = given;
      if (this.#endedBy) throw lost('UNAVAILABLE', 'The connection is closed.', this.#endedBy);
      signal?.throwIfAborted();
      let sent = false;
      if (call) {
        params._meta = this.#callMeta(call, id);
        this.callers.add(call.caller);
        if (!call.relay) this.#hostCalls++;
        if (!signal)
          call.onAbort((reason) =>
            sent ? this.#cancel(id, reason) : this.#take(id)?.reject(reason),
          );
        if (!this.#pending.get(id)) return;
      } else if (this.envelope) {
        params._meta = { ...this.envelope };
      }
      sent = true;
      this.#strays.requested(id);
      const options = stream ? this.#streamOptions(id, stream) : optionsFor(call);
      this.#send({ jsonrpc: '2.0', id, method, params }, options, call);
    });
    if (!signal) return answer;
    const cancel = () => this.#cancel(id, signal.reason);
    signal.addEventListener('abort', cancel);
    return answer.finally(() => signal.removeEventListener('abort', cancel));
  }

  /** Sends a notification or a response, of which no answer is expected, as part of `call`. */
  post(message: PipeMessage, call?: CallContext): void {
    if (message.method !== undefined) this.#strays.notified(message.method);
    if (!this.#endedBy) this.#send(message, optionsFor(call), call);
  }

  /** Sends a notification, and resolves when the pipe has taken it. */
  notify(method: string): Promise<void> {
    this.#strays.notified(method);
    const message = { jsonrpc: '2.0', method } as const;
    this.#tap.sent(message);
    return this.pipe.send(message);
  }

  /** The origin of a request in flight, by an id or progress token as the server wrote it. */
  originOf(id: unknown): Origin | undefined {
    return this.#pending.get(id)?.context.origin;
  }

  /**
   * The calls of which one caused a message of the server's, the latest first: none if that cannot
   * be known, and several only if all are relayed for one client, whom the message is then for.
   */
  causesOf(related: unknown): CallContext[] {
    if (related !== undefined) return [this.originOf(related)?.call ?? []].flat();
    if (this.#hostCalls > 1 && this.following.size === 0) return [];
    const sent = this.#pending.list().flatMap(({ context }) => context.origin.call ?? []);
    const plain = sent.filter((call) => !this.following.has(call));
    // A task's own messages should name it. Still, none that does not may reach somebody else.
    const owners = new Set(this.following.size > 0 ? plain.map(ownerOf) : []);
    const tasks = [...this.following.keys()].filter((call) => !owners.has(ownerOf(call)));
    const calls = [...tasks, ...plain];
    const [latest] = calls.reverse();
    if (!latest) return [];
    const owner = ownerOf(latest);
    const isKnown =
      calls.length === 1 || calls.every((call) => call.relay && ownerOf(call) === owner);
    return isKnown && !this.#abandoned.hasOtherThan(latest) ? calls : [];
  }

  /** Fails a request in flight, as when the server says that it has dropped it. */
  fail(id: unknown, error: ToolyardError): void {
    this.#take(id)?.reject(error);
  }

  /** Fails what is in flight and closes the pipe, once however often it is called. */
  close(): Promise<void> {
    this.#end(new Error('The extension was stopped.'));
    this.#closing ??= this.pipe.close();
    return this.#closing;
  }

  #callMeta(call: CallContext, progressToken: number): JsonObject {
    if (!call.meta && !this.metaOf && !this.envelope) return { progressToken };
    const meta: JsonObject = {
      ...call.meta,
      ...this.metaOf?.(call),
      ...this.envelope,
      progressToken,
    };
    if (this.envelope && call.relay) meta[META.clientCapabilities] = call.relay.capabilities;
    if (this.declaresTasks && !call.relay?.refusesTasks)
      meta[META.clientCapabilities] = withTasks(meta[META.clientCapabilities]);
    return keepExactNumbers(call.meta, meta);
  }

  #send(message: PipeMessage, options?: PipeSendOptions, call?: CallContext): void {
    this.#tap.sent(message, call);
    const failed = (error: unknown) => {
      const pending = message.method === undefined ? undefined : this.#take(message.id);
      if (!pending) this.#listener.onProblem(messageOf(error));
      else if (error instanceof ToolyardError) pending.reject(error);
      else pending.reject(lost('OUTCOME_UNKNOWN', `Sending ${message.method} failed.`, error));
    };
    try {
      this.pipe.send(message, options).catch(failed);
    } catch (error) {
      failed(error);
    }
  }

  #streamOptions(id: number, stream: AbortController): PipeSendOptions {
    const cutShort = () => {
      const pending = this.#take(id);
      pending?.reject(
        new ToolyardError(
          'OUTCOME_UNKNOWN',
          `The server ended ${pending.context.method} with no answer.`,
        ),
      );
    };
    const { headers, call } = this.originOf(id) ?? {};
    return {
      headers,
      callHeaders: call?.headers,
      requestSignal: stream.signal,
      requestController: stream,
      onRequestStreamEnd: cutShort,
    };
  }

  #settle(message: PipeMessage): void {
    this.#hangs.reset();
    const { error } = message;
    const id = message.id ?? (error ? this.#subjectOf(error) : undefined);
    if (id === undefined) return;
    const pending = this.#take(id);
    if (pending) {
      this.#strays.answered(pending.id);
      const outcome = readAnswer(pending.context.method, message);
      if ('result' in outcome) pending.resolve(outcome.result);
      else pending.reject(outcome.error);
    } else {
      this.#abandoned.answered(Number(id));
      if (error) this.#listener.onProblem(fromRpcError('no request in flight', error).message);
    }
  }

  /** The request that an error without an id must be about. If there is none, the error is logged. */
  #subjectOf(error: unknown): number | undefined {
    const stray = fromRpcError('a message that it did not name', error);
    if (this.#strays.takeAsAboutNotice(stray)) return void this.#listener.onProblem(stray.message);
    // Where each request has its own stream, the pipe has already named the one that it answers.
    const id = this.pipe.hasPerRequestStream
      ? undefined
      : this.#strays.subjectAmong(this.#pending.list());
    const call = this.originOf(id)?.call;
    // It may quote a call that somebody else has given up.
    if (id !== undefined && !(call && this.#abandoned.hasOtherThan(call))) return id;
    return void this.#listener.onProblem(stray.message, 'warning');
  }

  #cancel(id: number, reason: unknown): void {
    const pending = this.#take(id);
    if (!pending) return;
    pending.reject(reason);
    const { origin, stream } = pending.context;
    if (origin.call) this.#abandoned.add(id, origin.call);
    this.#tap.cancelled(id, origin.call);
    const timedOut = reason instanceof ToolyardError && reason.code === 'TIMEOUT';
    // On the modern revision, closing a request's stream is the cancellation.
    if (!(stream && this.envelope)) {
      const params = { requestId: id, reason: timedOut ? 'Timed out' : 'Cancelled' };
      this.post({ jsonrpc: '2.0', method: 'notifications/cancelled', params }, origin.call);
    }
    stream?.abort();
    if (timedOut && !stream) this.#hangs.timedOut();
  }

  #take(id: unknown): PendingRequest<JsonObject, RequestContext> | undefined {
    const pending = this.#pending.take(id);
    const call = pending?.context.origin.call;
    if (call && !call.relay) this.#hostCalls--;
    return pending;
  }

  #end(reason: Error): void {
    if (this.#endedBy) return;
    this.#endedBy = reason;
    this.#hangs.reset();
    const lead = 'The connection ended before the answer came, so the request may have run.';
    for (const { id } of this.#pending.list())
      this.#take(id)?.reject(lost('OUTCOME_UNKNOWN', lead, reason));
    for (const listener of this.endListeners) listener(reason);
  }
}

function optionsFor(call: CallContext | undefined): PipeSendOptions | undefined {
  return call?.headers && { callHeaders: call.headers };
}

function lost(code: 'UNAVAILABLE' | 'OUTCOME_UNKNOWN', lead: string, cause: unknown) {
  const details = cause instanceof ToolyardError ? cause.details : undefined;
  return new ToolyardError(code, `${lead} ${messageOf(cause)}`, { cause, details });
}
