import { setTimeout as sleep } from 'node:timers/promises';
import { type Caller, isJsonObject, type JsonObject } from '@toolyard/core';
import { copyExactNumber, exactNumber } from '@toolyard/core/json';
import type { PipeMessage } from '@toolyard/mcp';
import { META, MODERN_REVISION, RPC_CODE } from '@toolyard/mcp/protocol';
import { LegacySession } from '../legacy/legacy-session.js';
import { serveModern } from '../modern/serve-modern.js';
import type { Service } from '../service.js';
import { ClientScope } from './client-scope.js';
import type { Link } from './link.js';
import { type ClientRequest, errorAnswer, isId, type Send } from './messages.js';
import { RpcError, toWireError } from './rpc-error.js';

/** One client of either era: its requests in flight, each answered once unless it is cancelled. */
export class Peer {
  readonly #service: Service;
  readonly #link: Link;
  readonly #scope: ClientScope | undefined;
  readonly #inFlight = new Map<unknown, AbortController>();
  #legacy: LegacySession | undefined;
  #era: 'legacy' | 'modern' | undefined;

  constructor(service: Service, link: Link) {
    this.#service = service;
    this.#link = link;
    if (link.session !== undefined && !link.shared)
      this.#scope = new ClientScope(service, link, this.legacy);
  }

  /** Made on first use, since on HTTP each request of 2026-07-28 is a peer. */
  get legacy(): LegacySession {
    this.#legacy ??= new LegacySession(this.#service, this.#link);
    return this.#legacy;
  }

  /** The revision of its latest handshake or request that named one, if there has been any. */
  get revision(): string | undefined {
    return this.#era === 'modern' ? MODERN_REVISION : this.#era && this.legacy.revision;
  }

  /** True while a request is being served, even one whose connection has broken. */
  get busy(): boolean {
    return this.#inFlight.size > 0;
  }

  /** Takes a message. For a request it gives a promise, which resolves when nothing more will be sent. */
  receive(message: PipeMessage, caller: Caller, send = this.#link.post): Promise<void> | undefined {
    const { id, method, params } = message;
    this.#scope?.hear(message);
    if (typeof method !== 'string') this.legacy.answered(message);
    else if (isId(id))
      return this.#answer(copyExactNumber(message, 'id', { id, method }), params, caller, send);
    else if (method === 'notifications/initialized') this.legacy.noteReady();
    else if (method === 'notifications/cancelled' && isJsonObject(params))
      this.#inFlight.get(keyOf(params, 'requestId'))?.abort();
    return undefined;
  }

  /** Cancels all that is in flight, and resolves when the instances of its session are gone. */
  async close(): Promise<void> {
    for (const controller of this.#inFlight.values()) controller.abort();
    this.#legacy?.close();
    await this.#scope?.close();
  }

  async #answer(
    head: Pick<ClientRequest, 'id' | 'method'>,
    given: unknown,
    caller: Caller,
    send: Send,
  ): Promise<void> {
    const { id, method } = head;
    const key = keyOf(head, 'id');
    if (this.#inFlight.has(key)) {
      const message = `The id ${key} is that of a request still in flight. Give each its own.`;
      send(errorAnswer(head, { code: RPC_CODE.invalidRequest, message }));
      return;
    }
    const params = isJsonObject(given) ? given : {};
    const meta = isJsonObject(params._meta) ? params._meta : undefined;
    const controller = new AbortController();
    const { callerNow, session, shared = false, tool } = this.#link;
    const isModern = meta?.[META.protocolVersion] !== undefined || method === 'server/discover';
    if (isModern || method === 'initialize') this.#era = isModern ? 'modern' : 'legacy';
    const request: ClientRequest = {
      id,
      method,
      params,
      meta,
      revision: isModern ? MODERN_REVISION : this.legacy.revision,
      declared: isModern ? declaredIn(meta) : this.legacy.declared,
      client: this,
      repairs: this.#service.repairs,
      caller,
      callerNow,
      session,
      shared,
      tool,
      controller,
      send,
      progressAt: undefined,
    };
    copyExactNumber(head, 'id', request);
    this.#inFlight.set(key, controller);
    this.#service.work.begin();
    let release: (() => void) | undefined;
    try {
      release = this.#link.limit?.acquire(caller);
      if (given != null && given !== params)
        throw new RpcError(RPC_CODE.invalidParams, `The params of ${method} must be an object.`);
      this.#scope?.enter(caller);
      const result = await this.#serve(request);
      if (request.progressAt !== undefined) await this.#gapAfter(request.progressAt);
      if (!controller.signal.aborted)
        send(copyExactNumber<PipeMessage>(head, 'id', { jsonrpc: '2.0', id, result }));
    } catch (thrown) {
      if (!controller.signal.aborted)
        send(errorAnswer(head, toWireError(thrown, request.revision)));
    } finally {
      release?.();
      this.#inFlight.delete(key);
      this.#service.work.end();
    }
  }

  async #gapAfter(progressAt: number): Promise<void> {
    const leftMs = progressAt + (this.#link.progressGapMs ?? 0) - performance.now();
    if (leftMs > 0) await sleep(leftMs);
  }

  #serve(request: ClientRequest): Promise<JsonObject> {
    const isModern = request.revision === MODERN_REVISION;
    return isModern ? serveModern(this.#service, request) : this.legacy.serve(request);
  }
}

function declaredIn(meta: JsonObject | undefined): JsonObject {
  const declared = meta?.[META.clientCapabilities];
  return isJsonObject(declared) ? declared : {};
}

/** An id as its client wrote it, since two large ones may round to the same number. */
function keyOf(holder: JsonObject, member: string): string {
  return exactNumber(holder, member) ?? JSON.stringify(holder[member]);
}
