import { isJsonObject, type JsonObject, type RequestOptions, type Task } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import { MODERN_REVISION, RPC_CODE, TASKS_EXTENSION } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { type ClientRequest, identityOf } from '../protocol/messages.js';
import { parseParams } from '../protocol/params.js';
import { RpcError, toWireError } from '../protocol/rpc-error.js';
import { capabilitiesToPassOn } from '../questions/capabilities.js';
import { handlersOf } from '../questions/handlers.js';
import { changed } from '../repair/rules.js';
import { idIn } from './legacy-tasks.js';
import { hasEnded, modernTask, takesTask } from './task-forms.js';
import { TaskQuestions } from './task-questions.js';
import type { TaskServices } from './task-services.js';

/** How long a task's questions are kept for a client that no longer asks about it. */
const KEEP_MS = 600_000;
/** How long a request waits for a question that is on its way. An answer also waits for one poll. */
const QUESTION_WAIT_MS = 1000;
const ANSWER_WAIT_MS = 10_000;

const updateParams = z.object({
  inputResponses: z.record(z.string(), z.custom<JsonObject>(isJsonObject, 'must be an object')),
});

interface Waiting {
  questions: TaskQuestions;
  controller: AbortController;
  cancelExpiry?: () => void;
}

/** The methods of the extension for tasks, whose clients have no session. */
export class ModernTasks {
  readonly #service: TaskServices;
  /** At most one for each running task, which the manager bounds. */
  readonly #waiting = new Map<string, Waiting>();

  constructor(service: TaskServices) {
    this.#service = service;
  }

  /** Gives `undefined` for a method that is not one of these. */
  serve(request: ClientRequest): Promise<JsonObject> | undefined {
    const { method } = request;
    if (!/^tasks\/(get|update|cancel)$/.test(method)) return undefined;
    requireTasks(request);
    const id = idIn(request);
    if (method === 'tasks/get') return this.get(id, request);
    if (method === 'tasks/update') return this.#update(id, request);
    return this.#service.manager.cancelTask(id, optionsOf(request)).then(() => ({}));
  }

  /** A task with its questions, result or error. */
  async get(id: string, request: ClientRequest): Promise<JsonObject> {
    const { manager, tools } = this.#service;
    const task = await manager.getTask(id, optionsOf(request));
    const { result, error, status } = task;
    if (result) {
      const fitted = await tools.fitted(task.tool, result, request);
      return this.#shown(task, request, { result: changed(fitted, { resultType: 'complete' }) });
    }
    if (status === 'failed') return this.#shown(task, request, { error: toWireError(error) });
    if (status !== 'input_required') return this.#shown(task, request);
    const isFirst = !this.#waiting.has(keyOf(id, request));
    const questions = this.#questionsOf(id, request);
    if (isFirst) await questions.until(() => questions.open !== undefined, QUESTION_WAIT_MS);
    const inputRequests = questions.open;
    // Until the server's next poll, the manager may not know that all has been answered.
    const now = { ...task, status: inputRequests ? status : 'working' } as const;
    return this.#shown(now, request, { inputRequests });
  }

  close(): void {
    for (const { controller } of this.#waiting.values()) controller.abort();
  }

  async #update(id: string, request: ClientRequest): Promise<JsonObject> {
    const answers = Object.entries(parseParams(updateParams, request).inputResponses);
    const task = await this.#service.manager.getTask(id, optionsOf(request));
    if (hasEnded(task)) return {};
    const questions = this.#questionsOf(id, request);
    await questions.until(
      () => !answers.some(([key]) => questions.awaits(key)),
      ANSWER_WAIT_MS + (task.pollIntervalMs ?? 0),
    );
    for (const [key, answer] of answers) questions.answer(key, answer);
    return {};
  }

  /** Waits for the task in the client's place, which is how its questions are got. */
  #questionsOf(id: string, request: ClientRequest): TaskQuestions {
    const key = keyOf(id, request);
    const waiting = this.#waiting.get(key) ?? this.#wait(id, key, request);
    waiting.cancelExpiry?.();
    waiting.cancelExpiry = startTimer(KEEP_MS, () => waiting.controller.abort(), { unref: true });
    return waiting.questions;
  }

  #wait(id: string, key: string, request: ClientRequest): Waiting {
    const { manager, repairs } = this.#service;
    const questions = new TaskQuestions();
    const waiting: Waiting = { questions, controller: new AbortController() };
    const options = optionsOf(request);
    const client = { capabilities: capabilitiesOf(request), revision: MODERN_REVISION, repairs };
    options.handlers = handlersOf(client, (question) => questions.ask(question));
    options.signal = waiting.controller.signal;
    this.#waiting.set(key, waiting);
    // The client gets the outcome from its next request.
    void Promise.allSettled([manager.waitForTask(id, options)]).then(() => {
      this.#waiting.delete(key);
      waiting.cancelExpiry?.();
      questions.close();
    });
    return waiting;
  }

  #shown(task: Task, request: ClientRequest, details?: JsonObject): JsonObject {
    return { ...modernTask(task, this.#service.seenTasks.note(task, request)), ...details };
  }
}

/** Refuses a request about tasks from a client that has not declared them. */
export function requireTasks(request: ClientRequest): void {
  if (takesTask(request)) return;
  throw new RpcError(
    RPC_CODE.missingCapability,
    `${request.method} needs a client that declares the extension "${TASKS_EXTENSION}".`,
    { requiredCapabilities: { extensions: { [TASKS_EXTENSION]: {} } } },
  );
}

function optionsOf(request: ClientRequest): RequestOptions {
  const { caller, session, controller, shared } = request;
  const relay = { capabilities: capabilitiesOf(request), shared };
  return { caller, session, signal: controller.signal, relay };
}

function capabilitiesOf({ declared }: ClientRequest): JsonObject {
  return capabilitiesToPassOn(declared, MODERN_REVISION);
}

function keyOf(id: string, { caller }: ClientRequest): string {
  return identityOf(caller) + id;
}
