import { randomUUID } from 'node:crypto';
import {
  isJsonObject,
  type JsonObject,
  LOG_LEVELS,
  type LogEntry,
  type LogLevel,
  type RequestOptions,
} from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import { APPS, LEGACY_REVISIONS, RPC_CODE } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { OwnLogs } from '../changes/own-logs.js';
import { Watcher } from '../changes/watcher.js';
import { LoginNeeded } from '../login-requests/login-needed.js';
import type { Link } from '../protocol/link.js';
import {
  agreedRevision,
  CAPABILITIES,
  type ClientRequest,
  notification,
  type Send,
} from '../protocol/messages.js';
import { metaToPassOn, parseParams } from '../protocol/params.js';
import { reportLog, reportProgress } from '../protocol/reports.js';
import { RpcError } from '../protocol/rpc-error.js';
import { capabilitiesToPassOn, declares } from '../questions/capabilities.js';
import type { Asked } from '../questions/fit-question.js';
import { handlersOf, put } from '../questions/handlers.js';
import type { Question } from '../questions/question.js';
import type { Service } from '../service.js';
import { LEGACY_TASKS, LegacyTasks, relatedTo } from '../tasks/legacy-tasks.js';
import { TASKS_REVISION } from '../tasks/task-forms.js';
import { hasLeft, OpenQuestions } from './open-questions.js';

const initializeParams = z.object({
  protocolVersion: z.string(),
  capabilities: z.looseObject({}).default({}),
});
const levelParams = z.object({ level: z.enum(LOG_LEVELS) });
const uriParams = z.object({ uri: z.string() });

/** What the gateway remembers of a client of a revision before 2026-07-28. */
export class LegacySession {
  readonly questions = new OpenQuestions();
  /** The capabilities of the client's handshake. */
  declared: JsonObject = {};
  readonly #service: Service;
  readonly #link: Link;
  readonly #post: Send;
  readonly #watcher: Watcher;
  readonly #tasks: LegacyTasks;
  /** The requests that extensions are serving. */
  readonly #calls = new Set<Promise<unknown>>();
  /** The id of the elicitation for each login that the client has been sent to. */
  readonly #logins = new WeakMap<Promise<boolean>, string>();
  #relay = { capabilities: {} };
  #asked: Asked;
  #onReady = (): void => undefined;
  /** Resolves when the client has had the answer to `initialize`, before which it may not be asked. */
  readonly #ready = new Promise<void>((resolve) => {
    this.#onReady = () => {
      // Each request calls this, and resolving a promise again is slow in Node.
      this.#onReady = () => undefined;
      resolve();
    };
  });
  #level: LogLevel = 'debug';
  #initialized = false;
  #isReadyEarly = false;

  constructor(service: Service, link: Link) {
    const { post, callerNow } = link;
    this.#link = link;
    this.#service = service;
    this.#post = post;
    this.#tasks = new LegacyTasks(service, post);
    this.#asked = { capabilities: {}, revision: LEGACY_REVISIONS[0], repairs: service.repairs };
    const logs = new OwnLogs(
      () => this.knownExtensions(),
      (entry) => this.log(entry),
    );
    this.#watcher = new Watcher(
      service,
      (method, params) => post(notification(method, params)),
      callerNow,
      (entry) => logs.add(entry),
    );
  }

  get initialized(): boolean {
    return this.#initialized;
  }

  /** The revision that the handshake chose, and the latest until then. */
  get revision(): string {
    return this.#asked.revision;
  }

  serve(request: ClientRequest): Promise<JsonObject> {
    if (this.#initialized) this.#onReady();
    this.#watcher.follow(request);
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

  /** Takes `notifications/initialized`. A request does as well, since some clients never send that. */
  noteReady(): void {
    if (this.#initialized) this.#onReady();
    else this.#isReadyEarly = true;
  }

  /** Asks what belongs to no request. Only for a client that has its extensions to itself. */
  async ask(question: Question): Promise<JsonObject> {
    await this.#ready;
    return put(question, this.#asked, (fitted) => this.questions.ask(fitted, this.#post));
  }

  /** The extensions that the client may know of, with the rights that it has now. */
  async knownExtensions(): Promise<string[]> {
    const { callerNow, session } = this.#link;
    const caller = await callerNow();
    const known = caller ? await this.#service.manager.listExtensions({ caller, session }) : [];
    return known.map(({ name }) => name);
  }

  /** Says that the work at a URL is done, on the stream of its request if that is still open. */
  reportVisit({ elicitationId }: { elicitationId?: string }, send = this.#post): void {
    if (!declares(this.#asked.capabilities, 'elicitation.url')) return;
    const notice = notification('notifications/elicitation/complete', { elicitationId });
    if (!send(notice) && send !== this.#post) this.#post(notice);
  }

  /** Passes on a log entry that belongs to no request. */
  log(entry: LogEntry): void {
    if (this.#initialized) reportLog(this.#post, entry, this.#level);
  }

  close(): void {
    this.questions.close();
    this.#onReady();
    this.#watcher.close();
    this.#tasks.close();
  }

  get #hasTasks(): boolean {
    return this.revision === TASKS_REVISION && this.#service.taskStarts.areOffered;
  }

  async #initialize(request: ClientRequest): Promise<JsonObject> {
    const { protocolVersion, capabilities } = parseParams(initializeParams, request);
    const revision = agreedRevision(protocolVersion);
    this.declared = capabilities;
    this.#relay = { capabilities: capabilitiesToPassOn(capabilities, revision) };
    this.#asked = { ...this.#relay, revision, repairs: this.#service.repairs };
    const instructions = await this.#service.instructions(request);
    this.#initialized = true;
    // Later, so that no question overtakes this answer.
    if (this.#isReadyEarly) setImmediate(this.#onReady);
    this.#watcher.watchLists(['tools', 'prompts', 'resources']);
    return {
      protocolVersion: revision,
      capabilities: {
        ...CAPABILITIES,
        ...(this.#hasTasks && { tasks: LEGACY_TASKS }),
        ...(declares(capabilities, 'apps') && { extensions: { [APPS.id]: {} } }),
      },
      serverInfo: this.#service.serverInfo,
      instructions,
    };
  }

  #passOn(request: ClientRequest): Promise<JsonObject> {
    const { signal } = request.controller;
    const handlers = handlersOf(this.#asked, async (question) => {
      // An extension in this process may ask before `result` has been assigned.
      await undefined;
      // Of several calls to an older extension any may be the cause, and outlast this one.
      const others = [...this.#calls];
      const over = Promise.allSettled([result]).then(() =>
        Promise.allSettled(signal.aborted ? [] : others),
      );
      if (request.method !== 'tasks/result')
        return this.questions.ask(question, request.send, over);
      const params = relatedTo(request.params.taskId, question.params);
      return this.questions.ask({ ...question, params }, request.send, over).catch((error) => {
        // The task outlives this request, and keeps its question for the next.
        if (hasLeft(error)) request.controller.abort();
        throw error;
      });
    });
    // Named first: V8 keeps a function that is assigned to a member, and so the request, until a full collection.
    const reportVisit = (notice: { elicitationId?: string }) =>
      this.reportVisit(notice, request.send);
    handlers.elicitationComplete = reportVisit;
    const result: Promise<JsonObject> = this.#run(request, {
      caller: request.caller,
      session: request.session,
      signal,
      meta: metaToPassOn(request.meta),
      relay: this.#relay,
      handlers,
      onProgress: (progress) => reportProgress(request, progress),
      onLog: (entry) => reportLog(request.send, entry, this.#level),
    });
    this.#calls.add(result);
    return result.then(
      (answer) => {
        this.#calls.delete(result);
        return answer;
      },
      (thrown) => {
        this.#calls.delete(result);
        return this.#sendToLogIn(thrown, request);
      },
    );
  }

  #run(request: ClientRequest, options: RequestOptions): Promise<JsonObject> {
    const { methods } = this.#service;
    if (!this.#startsTask(request))
      return (
        (this.#hasTasks && this.#tasks.serve(request, options)) || methods.run(request, options)
      );
    return methods.run(request, options).then((created) => {
      this.#tasks.watch(created.task, request, options);
      return created;
    });
  }

  #startsTask(request: ClientRequest): boolean {
    return request.method === 'tools/call' && this.#service.taskStarts.areTakenBy(request);
  }

  #sendToLogIn(thrown: unknown, request: ClientRequest): JsonObject {
    if (!(thrown instanceof LoginNeeded)) throw thrown;
    if (!declares(this.#asked.capabilities, 'elicitation.url')) {
      if (this.#startsTask(request)) throw thrown;
      return thrown.asText(request.method);
    }
    const { done, message, elicitation } = thrown;
    const elicitationId = this.#logins.get(done) ?? randomUUID();
    if (!this.#logins.has(done)) void reportLogin(new WeakRef(this), done, elicitationId);
    this.#logins.set(done, elicitationId);
    throw new RpcError(RPC_CODE.urlElicitationRequired, message, {
      elicitations: [{ ...elicitation, elicitationId }],
    });
  }
}

/** The wait may outlast the session by minutes, and must not keep it in memory. */
async function reportLogin(
  session: WeakRef<LegacySession>,
  done: Promise<boolean>,
  elicitationId: string,
): Promise<void> {
  if (await done) session.deref()?.reportVisit({ elicitationId });
}
