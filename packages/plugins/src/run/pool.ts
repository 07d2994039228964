import { type CallContext, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { askedWaitMs } from '@toolyard/core/timing';
import { FairQueue } from '@toolyard/sdk';
import type { Opener } from './channel-opener.js';
import { type Answer, PluginSession, type SessionParts } from './session.js';

const MAX_WAITING = 10_000;
const LONGEST_ASKED_MS = 300_000;
const PAUSE_AFTER_FAILURE_MS = 1000;

interface Waiter {
  /** Whose call it is. Parties take turns. */
  party: string;
  serve(session: PluginSession): void;
  reject(error: unknown): void;
}

/** The sessions of one version: opened on demand up to its concurrency, and ended when idle. */
export class Pool {
  readonly #opening = new Set<PluginSession>();
  readonly #waiting = new FairQueue<Waiter>();
  readonly #errands = new Set<Promise<unknown>>();
  readonly #maxSessions: number;
  readonly #callsEach: number;
  readonly #reaper: NodeJS.Timeout | undefined;
  #sessions: PluginSession[] = [];
  #failure: { error: ToolyardError; until: number } | undefined;
  #drained: (() => void) | undefined;
  #closing: Promise<void> | undefined;

  constructor(
    private readonly parts: SessionParts,
    private readonly opener: Opener,
    idleMs: number,
  ) {
    const { concurrency } = parts.manifest.limits;
    [this.#maxSessions, this.#callsEach] = opener.isolated ? [concurrency, 1] : [1, concurrency];
    if (opener.isolated) this.#reaper = setInterval(() => this.#reap(idleMs), idleMs / 4).unref();
  }

  get isolated(): boolean {
    return this.opener.isolated;
  }

  get processes(): number {
    return this.isolated ? this.#sessions.length : 0;
  }

  /** Resolves once the plugin has been seen to load. */
  load(): Promise<void> {
    this.#failure = undefined;
    if (this.#sessions.length > 0) return Promise.resolve();
    return new Promise((resolve, reject) =>
      this.#wait({ party: '', serve: () => resolve(), reject }),
    );
  }

  call(args: JsonObject, call: CallContext): Promise<Answer> {
    const session = this.#waiting.size === 0 ? this.#free() : undefined;
    if (session) return session.call(args, call);
    return new Promise((resolve, reject) => {
      const party = call.caller?.tenant ?? call.caller?.id ?? '';
      const waiter = {
        party,
        serve: (free: PluginSession) => resolve(free.call(args, call)),
        reject,
      };
      this.#wait(waiter);
      call.onAbort((reason) => this.#waiting.remove(waiter) && reject(reason));
      if (this.#waiting.size <= MAX_WAITING) return;
      const message = `${MAX_WAITING} calls are waiting for ${this.#label}. Try again later, or raise limits.concurrency.`;
      this.#waiting.evict()?.reject(new ToolyardError('QUOTA_EXCEEDED', message));
    });
  }

  /** Lets every call that it has taken finish, and then closes. */
  async drain(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.#drained = resolve;
      this.#pump();
    });
    await this.close();
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  get #label(): string {
    return `${this.parts.manifest.name} ${this.parts.manifest.version}`;
  }

  #free(): PluginSession | undefined {
    // Always the earliest, so that the later ones fall idle.
    for (const session of this.#sessions) {
      if (session.load < this.#callsEach && !session.over) return session;
    }
    return undefined;
  }

  #wait(waiter: Waiter): void {
    this.#waiting.push(waiter);
    this.#pump();
  }

  readonly #changed = (session: PluginSession): void => {
    if (session.over && this.#sessions.includes(session)) this.#retire(session, true);
    if (this.#waiting.size > 0 || this.#drained) this.#pump();
  };

  #pump(): void {
    while (this.#waiting.size > 0) {
      const session = this.#free();
      if (!session) break;
      this.#waiting.shift()?.serve(session);
    }
    const failure = this.#failure;
    if (failure && performance.now() < failure.until) {
      if (this.#sessions.length + this.#opening.size === 0) this.#refuse(failure.error);
    } else {
      const room = this.#maxSessions - this.#sessions.length;
      while (this.#opening.size < Math.min(this.#waiting.size, room)) this.#track(this.#grow());
    }
    if (
      this.#drained &&
      this.#waiting.size === 0 &&
      this.#sessions.every((one) => one.load === 0)
    ) {
      this.#drained();
    }
  }

  async #grow(): Promise<void> {
    const session = new PluginSession(this.parts, this.#changed);
    let isStale: (() => Promise<boolean>) | undefined;
    this.#opening.add(session);
    try {
      const prepared = await this.opener.prepare();
      isStale = prepared.isStale;
      await session.open(prepared.open);
      if (session.over || (await isStale?.()) || session.over) throw new Error('it ended at once');
      this.#sessions.push(session);
    } catch (cause) {
      this.#track(session.stop(true));
      // Files that changed under it say nothing of this version, whose copy the next try runs.
      const stale = await isStale?.().catch(() => false);
      if (!stale && !this.#closing) this.#pause(cause);
    } finally {
      this.#opening.delete(session);
      this.#pump();
    }
  }

  #pause(cause: unknown): void {
    const code =
      cause instanceof ToolyardError && cause.code === 'BLOCKED' ? 'BLOCKED' : 'UNAVAILABLE';
    const message = `Plugin ${this.#label} cannot be loaded: ${messageOf(cause).replace(/\.$/, '')}.`;
    const callerMessage = `Plugin ${this.#label} cannot be loaded.`;
    const error = new ToolyardError(code, message, { cause, callerMessage });
    const pauseMs = Math.max(PAUSE_AFTER_FAILURE_MS, loadWaitMs(cause));
    this.#failure = { error, until: performance.now() + pauseMs };
  }

  #refuse(error: ToolyardError): void {
    while (this.#waiting.size > 0) this.#waiting.shift()?.reject(error);
  }

  #reap(idleMs: number): void {
    for (const session of this.#sessions) {
      if (session.load === 0 && performance.now() - session.idleSince >= idleMs)
        this.#retire(session, false);
    }
  }

  #retire(session: PluginSession, force: boolean): void {
    this.#sessions = this.#sessions.filter((other) => other !== session);
    this.#track(session.stop(force));
  }

  #track(work: Promise<void>): void {
    const errand = work
      .catch((error) =>
        this.parts.reports.notified(
          'log',
          { level: 'warning', message: messageOf(error) },
          undefined,
        ),
      )
      .finally(() => this.#errands.delete(errand));
    this.#errands.add(errand);
  }

  async #close(): Promise<void> {
    clearInterval(this.#reaper);
    const error = new ToolyardError('UNAVAILABLE', `Plugin ${this.#label} has been stopped.`);
    this.#failure = { error, until: Number.POSITIVE_INFINITY };
    this.#refuse(error);
    for (const session of this.#opening) this.#track(session.stop(true));
    for (const session of this.#sessions) this.#retire(session, false);
    while (this.#errands.size > 0) await Promise.all(this.#errands);
  }
}

/** How long a plugin's server that refused to load it is left alone. */
export function loadWaitMs(error: unknown): number {
  return Math.min(askedWaitMs(error) ?? 0, LONGEST_ASKED_MS);
}
