import {
  type CallContext,
  isJsonObject,
  type JsonObject,
  messageOf,
  type TaskState,
  ToolyardError,
} from '@toolyard/core';
import { settlesWithin, startTimer, untilAborted, withTimeout } from '@toolyard/core/timing';
import type { Connection } from '../features/connection.js';
import { RPC_CODE } from '../protocol/error-codes.js';
import { TASKS_EXTENSION } from '../protocol/revisions.js';
import type { HostRequests } from '../session/host-requests.js';
import { malformed, rpcCodeOf } from '../session/rpc-error.js';
import { TaskFollower } from './follow-task.js';
import { hasEnded, stateOf, type TaskRef } from './task-state.js';

const CANCEL_WAIT_MS = 10_000;
/** How long closing waits for the server to take the cancellations that are on their way. */
const CLOSE_WAIT_MS = 1000;

/** The tasks of one server, in the form of 2025-11-25 or of the 2026 extension. */
export class ServerTasks {
  readonly #cancelling = new Set<Promise<unknown>>();
  readonly #id = Math.random().toString(36).slice(2);

  constructor(
    private readonly connection: Connection,
    private readonly host: HostRequests,
  ) {
    const { session, capabilities } = connection;
    const { extensions } = capabilities;
    session.declaresTasks =
      !!session.envelope && isJsonObject(extensions) && TASKS_EXTENSION in extensions;
  }

  get isCancelling(): boolean {
    return this.#cancelling.size > 0;
  }

  /**
   * Sends a call that asks for a task. Only its answer names the task, so if the call is aborted,
   * the request stays open for a while longer, and the task is then cancelled.
   */
  async request(
    tool: string,
    call: CallContext,
    send: (signal: AbortSignal) => Promise<JsonObject>,
  ): Promise<JsonObject> {
    call.signal.throwIfAborted();
    const request = new AbortController();
    const answer = send(request.signal);
    const giveUp = (): void => {
      const abort = () => request.abort(call.signal.reason);
      const stopTimer = startTimer(CANCEL_WAIT_MS, abort, { unref: true });
      const cancelling = answer.finally(stopTimer).then((late) => {
        const task = this.createdBy(late, tool, true);
        return task && this.#cancelAbandoned(task, call);
      });
      this.#inBackground(tool, cancelling);
    };
    call.signal.addEventListener('abort', giveUp);
    return untilAborted(call.signal, answer).finally(() =>
      call.signal.removeEventListener('abort', giveUp),
    );
  }

  /** The task that an answer to `tools/call` announces, unless it is the tool's result. */
  createdBy(
    answer: JsonObject,
    tool: string,
    isMarked: boolean,
  ): (TaskRef & { state: TaskState }) | undefined {
    const task = answer.resultType === 'task' ? answer : isMarked && answer.task;
    if (!isJsonObject(task)) return undefined;
    const { taskId, createdAt } = task;
    if (typeof taskId !== 'string') throw malformed('tools/call', 'has a task with no `taskId`');
    return { taskId, createdAt, tool, connection: this.#id, state: stateOf(task) };
  }

  /** A task as the id that the manager stores. */
  keep({ taskId, createdAt, tool, connection }: TaskRef): string {
    return JSON.stringify({ taskId, createdAt, tool, connection });
  }

  kept(id: string): TaskRef {
    return JSON.parse(id);
  }

  follow(
    task: TaskRef,
    call: CallContext,
    report: (state: TaskState) => void,
  ): Promise<JsonObject> {
    const follower = new TaskFollower(this.connection.session, this.host, task, call);
    return follower.follow(report, task.connection !== this.#id);
  }

  /** Follows a task for a plain call. Nobody can come back to it, so it is cancelled if that fails. */
  async finish(task: TaskRef, call: CallContext): Promise<JsonObject> {
    let isOver = false;
    const giveUp = (): void => {
      if (!isOver) this.#inBackground(task.tool, this.#cancelAbandoned(task, call));
      isOver = true;
    };
    // At once, since the connection may be closed next.
    call.onAbort(giveUp);
    try {
      return await this.follow(task, call, ({ status }) => {
        isOver ||= hasEnded(status);
      });
    } catch (error) {
      const isGone = error instanceof ToolyardError && error.code === 'NOT_FOUND';
      if (isGone) throw new ToolyardError('OUTCOME_UNKNOWN', error.message);
      giveUp();
      throw error;
    }
  }

  async cancel({ taskId }: TaskRef, call: CallContext, signal = call.signal): Promise<void> {
    try {
      await this.connection.session.request('tasks/cancel', { taskId }, { call, signal });
    } catch (error) {
      // This is how a server says that the task has ended or is gone.
      if (rpcCodeOf(error) !== RPC_CODE.invalidParams) throw error;
    }
  }

  async untilCancelled(): Promise<void> {
    await settlesWithin(CLOSE_WAIT_MS, Promise.all(this.#cancelling));
  }

  async #cancelAbandoned(task: TaskRef, call: CallContext): Promise<void> {
    if (this.connection.session.endedBy) return;
    await withTimeout(CANCEL_WAIT_MS, (signal) => this.cancel(task, call, signal));
  }

  #inBackground(tool: string, work: Promise<unknown>): void {
    const cancelling = work
      .catch((error) => {
        const message = `A task of "${tool}" could not be cancelled: ${messageOf(error)}`;
        this.connection.context.log({ level: 'warning', logger: 'mcp', message });
      })
      .finally(() => this.#cancelling.delete(cancelling));
    this.#cancelling.add(cancelling);
  }
}
