import {
  isJsonObject,
  type JsonObject,
  LOG_LEVELS,
  type LogEntry,
  type LogLevel,
} from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import { LEGACY_REVISIONS } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { Watcher } from '../changes/watcher.js';
import {
  CAPABILITIES,
  type CallerNow,
  type ClientRequest,
  notification,
  type Send,
} from '../protocol/messages.js';
import { capabilitiesToPassOn, metaToPassOn, parseParams } from '../protocol/params.js';
import { handlersOf } from '../protocol/questions.js';
import { reportLog, reportProgress } from '../protocol/reports.js';
import type { Service } from '../service.js';
import { OpenQuestions } from './open-questions.js';

const initializeParams = z.object({
  protocolVersion: z.string(),
  capabilities: z.looseObject({}).default({}),
});
const levelParams = z.object({ level: z.enum(LOG_LEVELS) });
const uriParams = z.object({ uri: z.string() });

/** What the gateway remembers of a client of a revision before 2026-07-28. */
export class LegacySession {
  readonly questions = new OpenQuestions();
  readonly #service: Service;
  readonly #post: Send;
  readonly #watcher: Watcher;
  /** The requests that extensions are serving. */
  readonly #calls = new Set<Promise<unknown>>();
  #relay = { capabilities: {} };
  #level: LogLevel = 'debug';
  #initialized = false;
  #revision = LEGACY_REVISIONS[0];

  constructor(service: Service, post: Send, callerNow: CallerNow) {
    this.#service = service;
    this.#post = post;
    this.#watcher = new Watcher(
      service,
      (method, params) => post(notification(method, params)),
      callerNow,
    );
  }

  get initialized(): boolean {
    return this.#initialized;
  }

  /** The revision that the handshake chose, and the latest until then. */
  get revision(): string {
    return this.#revision;
  }

  serve(request: ClientRequest): Promise<JsonObject> {
    switch (request.method) {
      case 'initialize':
        return this.#initialize(request);
      case 'ping':
        return Promise.resolve({});
      case 'logging/setLevel':
        this.#level = parseParams(levelParams, request).level;
        return Promise.resolve({});
      case 'resources/subscribe':
        return this.#watcher
          .subscribe(parseParams(uriParams, request).uri, request)
          .then(() => ({}));
      case 'resources/unsubscribe':
        return this.#watcher.unsubscribe(parseParams(uriParams, request).uri).then(() => ({}));
      default:
        return this.#passOn(request);
    }
  }

  /** Takes the client's response to a question. */
  answered({ id, result, error }: PipeMessage): void {
    this.questions.settle(id, isJsonObject(result) ? result : undefined, error);
  }

  /** Passes on a log entry that belongs to no request. */
  log(entry: LogEntry): void {
    if (this.#initialized) reportLog(this.#post, entry, this.#level);
  }

  close(): void {
    this.questions.close();
    this.#watcher.close();
  }

  async #initialize(request: ClientRequest): Promise<JsonObject> {
    const { protocolVersion, capabilities } = parseParams(initializeParams, request);
    if (LEGACY_REVISIONS.includes(protocolVersion)) this.#revision = protocolVersion;
    this.#relay = { capabilities: capabilitiesToPassOn(capabilities) };
    const instructions = await this.#service.instructions(request.caller);
    this.#initialized = true;
    this.#watcher.watchLists(['tools', 'prompts', 'resources']);
    return {
      protocolVersion: this.#revision,
      capabilities: CAPABILITIES,
      serverInfo: this.#service.serverInfo,
      instructions,
    };
  }

  #passOn(request: ClientRequest): Promise<JsonObject> {
    const relay = this.#relay;
    const { signal } = request.controller;
    const result: Promise<JsonObject> = this.#service.methods.run(request, {
      caller: request.caller,
      session: request.session,
      signal,
      meta: metaToPassOn(request.meta),
      relay,
      handlers: handlersOf(relay.capabilities, async (question) => {
        // An extension in this process may ask before `result` has been assigned.
        await undefined;
        // Of several calls to an older extension any may be the cause, and outlast this one.
        const others = [...this.#calls];
        const over = Promise.allSettled([result]).then(() =>
          Promise.allSettled(signal.aborted ? [] : others),
        );
        return this.questions.ask(question, request.send, over);
      }),
      onProgress: (progress) => reportProgress(request, progress),
      onLog: (entry) => reportLog(request.send, entry, this.#level),
    });
    const forget = () => this.#calls.delete(result);
    this.#calls.add(result);
    result.then(forget, forget);
    return result;
  }
}
