import type { Caller, JsonObject, Scope } from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import type { LegacySession } from '../legacy/legacy-session.js';
import { CLIENT_CAPABILITIES } from '../questions/capabilities.js';
import { ClientHandlers } from '../questions/client-handlers.js';
import { type Question, refusal } from '../questions/question.js';
import type { Service } from '../service.js';
import type { Link } from './link.js';
import { isSameCaller } from './messages.js';

/** A server may use a client's roots in place of its own folders, so the operator has to allow them. */
const ALL_BUT_ROOTS = CLIENT_CAPABILITIES.filter((name) => name !== 'roots');

/** Ties the instances of extensions with `per: session` to one client: they ask it, and end with it. */
export class ClientScope {
  readonly #service: Service;
  readonly #link: Link;
  readonly #legacy: LegacySession;
  readonly #client: ClientHandlers | undefined;
  #scope: Scope | undefined;
  #closing: Promise<unknown> | undefined;

  constructor(service: Service, link: Link, legacy: LegacySession) {
    this.#service = service;
    this.#link = link;
    this.#legacy = legacy;
    if (link.isSole) return;
    const { directory } = link;
    const usual = directory === undefined ? ALL_BUT_ROOTS : CLIENT_CAPABILITIES;
    this.#client = new ClientHandlers(service.settings.sessionCapabilities ?? usual, directory);
    this.#client.serve({
      ask: (question, extension) => this.#ask(question, extension),
      reportVisit: (notice) => legacy.reportVisit(notice),
    });
  }

  hear(message: PipeMessage): void {
    this.#client?.hear(message);
  }

  /** Comes before each request. On stdio a reload may have made the client another caller. */
  enter(caller: Caller): void {
    if (isSameCaller(caller, this.#scope?.caller)) return;
    void this.close();
    const { session, directory } = this.#link;
    this.#scope = this.#service.manager.scope({
      caller,
      session,
      workingDirectory: this.#client && directory,
      handlers: this.#client?.handlers,
    });
  }

  /** Resolves when its instances are gone. */
  async close(): Promise<void> {
    const closing = this.#scope?.close().catch(this.#service.onError);
    this.#scope = undefined;
    this.#closing = Promise.all([this.#closing, closing]).then(() => undefined);
    await this.#closing;
  }

  async #ask(question: Question, extension: string): Promise<JsonObject> {
    await this.#link.untilReachable?.();
    if ((await this.#legacy.knownExtensions()).includes(extension))
      return this.#legacy.ask(question);
    throw refusal(`${question.method} is refused, because the client may not use this extension.`);
  }
}
