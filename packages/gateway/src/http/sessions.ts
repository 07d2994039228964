import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { type Caller, messageOf } from '@toolyard/core';
import { settlesWithin, startTimer } from '@toolyard/core/timing';
import type { PipeMessage } from '@toolyard/mcp';
import { type CallerNow, identityOf } from '../protocol/messages.js';
import { Peer } from '../protocol/peer.js';
import { SESSION_NOT_FOUND } from '../protocol/rpc-error.js';
import type { Service } from '../service.js';
import type { Evictable } from '../session-limit.js';
import { HttpError } from './http-error.js';
import { Reply } from './reply.js';
import { whileAdmitted } from './while-admitted.js';

const MOST_MISSED = 100;
/** A client opens its stream only after the handshake, and an extension may ask before that. */
const STREAM_WAIT_MS = 10_000;

/** An HTTP client of a revision before 2026-07-28. */
class HttpSession implements Evictable {
  readonly id = randomUUID();
  readonly owner: string;
  readonly peer: Peer;
  readonly #service: Service;
  readonly #onEnd: (closed: Promise<void>) => void;
  /** The notices that came while the client had no stream open, each once. */
  readonly #missed = new Map<string, PipeMessage>();
  #stream: { reply: Reply; check: CallerNow } | undefined;
  /** Verifies the latest request anew, since a client may have renewed its token. */
  #recheck: CallerNow | undefined;
  #expiry: { idleMs: number; cancel(): void } | undefined;
  /** Resolves when a stream has opened or the session has ended. */
  #opening: { opened: Promise<void>; resolve(): void } | undefined;
  #uses = 0;
  #usedAt = 0;
  #ended = false;

  constructor(service: Service, caller: Caller, onEnd: (closed: Promise<void>) => void) {
    this.owner = identityOf(caller);
    // Extensions and events get another name for it than the one that lets a client in.
    this.peer = new Peer(service, {
      post: (message) => this.#post(message),
      callerNow: async () => (await this.#stream?.check()) ?? this.#recheck?.(),
      session: randomUUID(),
      untilReachable: () => this.#untilStreaming(),
      // A session's requests go on after their connections have closed.
      limit: service.requestLimit,
    });
    this.#service = service;
    this.#onEnd = onEnd;
    this.#noteUse();
  }

  get idleSince(): number | undefined {
    return this.#uses > 0 || this.peer.busy ? undefined : this.#usedAt;
  }

  /** Keeps the session from expiring while this response is open. */
  use(response: ServerResponse, recheck: CallerNow): void {
    this.#recheck = recheck;
    if (response.destroyed) return;
    this.#uses++;
    response.on('close', () => {
      this.#uses--;
      if (!this.#ended) this.#noteUse();
    });
  }

  /** Sends notices on this response, in place of any earlier one, which may have died unseen. */
  stream(response: ServerResponse, recheck: CallerNow): void {
    if (response.destroyed) return;
    this.use(response, recheck);
    this.#stream?.reply.end();
    const reply = new Reply(response, this.#service.backlog, this.owner);
    this.#stream = { reply, check: whileAdmitted(response, recheck, () => reply.end()) };
    response.once('close', () => {
      if (this.#stream?.reply === reply) this.#stream = undefined;
    });
    reply.open();
    for (const message of this.#missed.values()) reply.send(message);
    this.#missed.clear();
    this.#endWait();
  }

  /** No further request can come, but those in flight are still answered. */
  hangUp(): void {
    this.#stream?.reply.end();
    this.peer.legacy.questions.close();
    this.#endWait();
  }

  /** Resolves when the instances that it had to itself are gone. */
  end(): Promise<void> {
    if (this.#ended) return this.peer.close();
    this.#ended = true;
    this.#expiry?.cancel();
    this.hangUp();
    const closed = this.peer.close();
    this.#onEnd(closed);
    return closed;
  }

  async #untilStreaming(): Promise<void> {
    if (this.#stream || this.#ended) return;
    if (!this.#opening) {
      let resolve = (): void => undefined;
      const opened = new Promise<void>((settle) => {
        resolve = settle;
      });
      this.#opening = { opened, resolve };
    }
    await settlesWithin(STREAM_WAIT_MS, this.#opening.opened);
  }

  #endWait(): void {
    this.#opening?.resolve();
    this.#opening = undefined;
  }

  /** A timer that is running is left alone: when it fires, it sets the next for the time that is left. */
  #noteUse(): void {
    this.#usedAt = performance.now();
    const idleMs = this.#service.settings.limits?.sessionIdleMs ?? 1_800_000;
    if (this.#expiry?.idleMs !== idleMs) this.#expireIn(idleMs, idleMs);
  }

  #expireIn(ms: number, idleMs: number): void {
    const check = (): void => {
      this.#expiry = undefined;
      if (this.#uses > 0) return;
      const leftMs = this.#usedAt + idleMs - performance.now();
      if (leftMs > 0) this.#expireIn(leftMs, idleMs);
      else void this.end();
    };
    this.#expiry?.cancel();
    this.#expiry = { idleMs, cancel: startTimer(ms, check, { unref: true }) };
  }

  #post(message: PipeMessage): boolean {
    if (this.#stream?.reply.send(message)) return true;
    // A question that cannot be sent is refused, and logs would crowd out the notices of changes.
    const isKept = message.id === undefined && message.method !== 'notifications/message';
    if (isKept && this.#missed.size < MOST_MISSED)
      this.#missed.set(JSON.stringify(message), message);
    return false;
  }
}

/** The open sessions, each of which only its own caller can use. */
export class Sessions {
  readonly #service: Service;
  readonly #byId = new Map<string, HttpSession>();
  /** Of sessions that have ended, and whose instances are still stopping. */
  readonly #closing = new Set<Promise<void>>();

  constructor(service: Service) {
    this.#service = service;
  }

  get all(): HttpSession[] {
    return [...this.#byId.values()];
  }

  open(caller: Caller): HttpSession {
    let release: (() => void) | undefined;
    const session = new HttpSession(this.#service, caller, (closed) => {
      this.#byId.delete(session.id);
      this.#closing.add(closed);
      void closed.then(() => this.#closing.delete(closed));
      release?.();
    });
    try {
      release = this.#service.sessionLimit.acquire(caller, session);
    } catch (error) {
      void session.end();
      throw new HttpError(429, messageOf(error), { headers: { 'retry-after': '10' } });
    }
    this.#byId.set(session.id, session);
    if (this.#service.draining) session.hangUp();
    return session;
  }

  /** Resolves when no instance of any session is left. */
  async endAll(): Promise<void> {
    for (const session of this.all) void session.end();
    await Promise.all(this.#closing);
  }

  find(id: string | undefined, caller: Caller): HttpSession {
    if (id === undefined)
      throw new HttpError(
        400,
        'Send the Mcp-Session-Id header that initialize gave, or speak MCP 2026-07-28.',
      );
    const session = this.#byId.get(id);
    if (session?.owner === identityOf(caller)) return session;
    throw new HttpError(
      404,
      'Session not found: it has ended, or is on another replica. Initialize again.',
      { code: SESSION_NOT_FOUND },
    );
  }
}
