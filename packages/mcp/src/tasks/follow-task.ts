import {
  type CallContext,
  isJsonObject,
  type JsonObject,
  messageOf,
  type TaskState,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { sleep, untilAborted } from '@toolyard/core/timing';
import { questionsOf, withoutEnvelope } from '../features/input-rounds.js';
import { RPC_CODE } from '../protocol/error-codes.js';
import { RELATED_TASK_KEY } from '../protocol/revisions.js';
import { withoutNullMembers } from '../session/absent-nulls.js';
import type { ClientSession } from '../session/client-session.js';
import type { HostRequests } from '../session/host-requests.js';
import { fromRpcError, malformed, rpcCodeOf } from '../session/rpc-error.js';
import { hasEnded, stateOf, statusOf, type TaskRef } from './task-state.js';

const MOST_TRIES = 5;
const FIRST_PAUSE_MS = 250;
const MOST_QUESTIONS = 1000;

/** One call's wait for a task: it polls, passes on status and questions, and fetches the result. */
export class TaskFollower {
  /** Aborts when the wait is over. The reason is its error, if the poll loop has not come to one. */
  readonly #over = new AbortController();
  readonly #asked = new Set<string>();
  #answering: Promise<unknown> = Promise.resolve();
  /** The `tasks/result` of 2025-11-25, which stays open until the task ends. */
  #result: Promise<JsonObject> | undefined;
  /** Ends the pause between two polls early. */
  #wake: (() => void) | undefined;

  constructor(
    private readonly session: ClientSession,
    private readonly host: HostRequests,
    private readonly task: TaskRef,
    private readonly call: CallContext,
  ) {}

  /** Gives the answer to the tool call. With `isOld`, the id may have gone to another task since. */
  async follow(report: (state: TaskState) => void, isOld: boolean): Promise<JsonObject> {
    const { session, call } = this;
    call.onAbort((reason) => this.#over.abort(reason));
    session.following.set(call, this.task.taskId);
    try {
      return await this.#poll(report, isOld);
    } finally {
      session.following.delete(call);
      this.#over.abort(new ToolyardError('CANCELLED', 'The task has ended.'));
    }
  }

  async #poll(report: (state: TaskState) => void, isOld: boolean): Promise<JsonObject> {
    const { call } = this;
    let shown: string | undefined;
    for (let polls = 0, changes = 0; ; polls++) {
      const seen = await this.#request('tasks/get');
      if (isOld && polls === 0 && !isSameTask(seen, this.task)) throw gone();
      const state = stateOf(seen);
      const { status, message = status } = state;
      if (hasEnded(status)) return this.#end(seen, state, report);
      report(state);
      if (shown !== status + message)
        call.notify({ type: 'progress', progress: changes++, message });
      else if (statusOf(seen)) call.keepAlive?.();
      shown = status + message;
      if (status === 'input_required') this.#takeQuestions(seen);
      // A long interval must not run into the timeout of a task that is doing well.
      await this.#pause(
        Math.min(state.pollIntervalMs, Math.max((call.deadline - Date.now()) / 2, 50)),
      );
    }
  }

  async #end(seen: JsonObject, state: TaskState, report: (state: TaskState) => void) {
    const said = state.message ? `: ${state.message}` : '.';
    const outcome = this.session.envelope ? seen : await this.#fetchOutcome(state);
    report(state);
    if (state.status === 'cancelled')
      throw new ToolyardError('CANCELLED', `The task was cancelled at the server${said}`);
    if (outcome.error instanceof ToolyardError) throw outcome.error;
    if (outcome.error) throw fromRpcError('tools/call', outcome.error);
    if (isJsonObject(outcome.result)) {
      const result = withoutMarks(withoutEnvelope('tasks/get', withoutNullMembers(outcome.result)));
      return state.status === 'failed' ? Object.assign(result, { isError: true }) : result;
    }
    if (state.status === 'completed')
      throw malformed('tasks/get', 'has a completed task with no result');
    throw new ToolyardError('PROTOCOL', `The task failed${said}`);
  }

  async #fetchOutcome({ status, message }: TaskState): Promise<JsonObject> {
    if (status === 'cancelled') return {};
    try {
      return { result: await (this.#result ?? this.#request('tasks/result')) };
    } catch (error) {
      if (status === 'completed' || !(error instanceof ToolyardError)) throw error;
      if (rpcCodeOf(error) === undefined) throw error;
      // A server that stored no error for a failed task says why only in the status.
      if (message && !error.message.includes(message))
        error.message += ` The task failed: ${message}`;
      return { error };
    }
  }

  #takeQuestions({ inputRequests }: JsonObject): void {
    if (!this.session.envelope) {
      // Its questions come as requests of the server's while this one is open.
      if (this.#result) return;
      this.#result = this.#request('tasks/result');
      this.#result.then(
        () => this.#wake?.(),
        // The polls tell what has become of the task, and it is then asked for again.
        () => {
          this.#result = undefined;
        },
      );
      return;
    }
    for (const [key, question] of questionsOf(inputRequests)) {
      if (this.#asked.has(key)) continue;
      if (this.#asked.add(key).size > MOST_QUESTIONS)
        throw malformed('tasks/get', `asks over ${MOST_QUESTIONS} questions`);
      // In turn, because a person answers one form at a time. The polls go on meanwhile.
      // A gateway's client is shown them all, and answers in any order.
      this.#answering = (this.call.relay ? Promise.resolve() : this.#answering)
        .then(() => this.#answer(key, question))
        .catch((error) => this.#over.abort(error));
    }
  }

  async #answer(key: string, { method, params }: { method: unknown; params: JsonObject }) {
    this.#over.signal.throwIfAborted();
    // This revision has no id for a URL, but hosts and older clients count on one.
    const named =
      params.mode === 'url' ? { ...params, elicitationId: crypto.randomUUID() } : params;
    const answer = await this.host.ask({ method, params: named }, this.call);
    await this.#request('tasks/update', { inputResponses: { [key]: answer } });
    this.#wake?.();
  }

  async #pause(ms: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const woken = new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, ms);
    });
    await untilAborted(this.#over.signal, woken).finally(() => clearTimeout(timer));
  }

  /** The task goes on whatever becomes of one request, so a fault of the network is tried again. */
  async #request(method: string, params?: JsonObject): Promise<JsonObject> {
    const { session, call, task } = this;
    const { signal } = this.#over;
    for (let tries = 1; ; tries++) {
      try {
        return await session.request(method, { taskId: task.taskId, ...params }, { call, signal });
      } catch (error) {
        signal.throwIfAborted();
        if (method === 'tasks/get' && rpcCodeOf(error) === RPC_CODE.invalidParams) throw gone();
        if (!isPassing(error)) throw error;
        if (session.endedBy || tries === MOST_TRIES) {
          // Never `UNAVAILABLE`, which would tell a retry that the tool has not run.
          const message = `The task was started, but its server no longer answers. ${messageOf(error)}`;
          throw new ToolyardError('OUTCOME_UNKNOWN', message, { cause: error });
        }
        await sleep(FIRST_PAUSE_MS * 2 ** (tries - 1), signal);
      }
    }
  }
}

/** Without `createdAt` the id may be that of another caller's task by now. */
function isSameTask({ createdAt }: JsonObject, task: TaskRef): boolean {
  return createdAt != null && createdAt === task.createdAt;
}

function isPassing(error: unknown): boolean {
  if (!(error instanceof ToolyardError)) return false;
  return ['UNAVAILABLE', 'OUTCOME_UNKNOWN'].includes(error.code) || error.details?.status === 429;
}

function gone(): ToolyardError {
  const message = 'The server no longer has the task: it has expired, or the server was restarted.';
  return new ToolyardError('NOT_FOUND', message);
}

/** The server's id of the task is not the caller's to see. */
function withoutMarks(answer: JsonObject): JsonObject {
  const { _meta, ...result } = answer;
  const { [RELATED_TASK_KEY]: _task, ...meta } = isJsonObject(_meta) ? _meta : {};
  if (Object.keys(meta).length > 0) result._meta = meta;
  return keepExactNumbers(answer, result);
}
