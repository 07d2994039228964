import { attempt } from '../calls/attempt.js';
import { callTool } from '../calls/call-tool.js';
import type {
  CallContext,
  CallOptions,
  JsonObject,
  Middleware,
  Task,
  TaskState,
  ToolCall,
  ToolResult,
} from '../contract/index.js';
import type { Core } from '../core.js';
import type { Connection } from '../lifecycle/connection.js';
import { extensionKey } from '../naming/public-name.js';
import type { Request } from '../requests/requests.js';
import { startTimer } from '../timing/timers.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';
import { Condition } from '../waiting.js';
import { noSuchTask, type TaskRecord } from './task-record.js';
import { TaskWaiters } from './task-waiters.js';

const DEFAULT_TTL_MS = 86_400_000;
const LONGEST_TTL_MS = 24 * DEFAULT_TTL_MS;
/** How long a task can be reached after its ttl, which is also how long a result given at once is kept. */
const GRACE_MS = 3_600_000;

/**
 * A task as one call that goes on in the background, so that guards and middleware see a whole call
 * and its real result. Given the record of an earlier call, it follows that call's task and starts none.
 */
export class TaskRun {
  readonly changed = new Condition();
  readonly waiters: TaskWaiters;
  /** The call, from `run` on. */
  request!: Request;
  /** Absent until the extension has said that there is a task. */
  state: TaskState | undefined;
  outcome: Pick<Task, 'status' | 'result' | 'error'> | undefined;
  /** True once the task itself has ended. If its call fails before that, it may still be running. */
  #ended = false;
  /** The longest that the extension has reported. */
  #ttlMs = 0;
  #stopTimer: (() => void) | undefined;
  #cancelAtExtension: (() => Promise<unknown>) | undefined;

  /** `owner` is the beginning of its caller's keys in the store. */
  constructor(
    private readonly core: Core,
    readonly owner: string,
    readonly id: string,
    readonly record: TaskRecord,
    private readonly options: CallOptions,
  ) {
    this.waiters = new TaskWaiters(() => this.request.services);
  }

  get task(): Task {
    const { tool, createdAt } = this.record;
    const status = this.waiters.openQuestions > 0 ? 'input_required' : this.state?.status;
    const handle = { version: 1, id: this.id } as const;
    return { handle, tool, createdAt, ...this.state, status: status ?? 'working', ...this.outcome };
  }

  /** True when its call failed before the task ended. That error is not the task's outcome. */
  get isLost(): boolean {
    return !this.#ended && !!this.outcome?.error;
  }

  /** When its handle stops working, in epoch milliseconds. */
  get expiresAt(): number {
    return this.record.createdAt + this.#ttlMs + GRACE_MS;
  }

  /** Makes the call. `onEnd` hears of its end before anybody else. It never rejects. */
  async run(onEnd: () => void): Promise<void> {
    const { core, record, options, waiters } = this;
    const { tool, args, fields } = record;
    const unbounded = { ...options, signal: undefined, timeoutMs: undefined, fields };
    const detached = { ...unbounded, ...waiters.forwarding(options) };
    try {
      const result = await callTool(core, tool, args, detached, undefined, (request) =>
        this.#adopt(request),
      );
      this.outcome = { status: 'completed', result };
    } catch (thrown) {
      const error = thrown as ToolyardError;
      this.outcome = { status: error.code === 'CANCELLED' ? 'cancelled' : 'failed', error };
    }
    this.#stopTimer?.();
    waiters.close();
    onEnd();
    this.changed.notify();
  }

  async cancel(): Promise<void> {
    if (this.outcome) return;
    await this.#cancelAtExtension?.();
    this.#ended = true;
    this.request.lifetime.abort(new ToolyardError('CANCELLED', 'The task was cancelled.'));
    await this.changed.until(() => !!this.outcome);
  }

  /** Stops following the task if its extension has been removed, so that no drain waits for it. */
  leaveIfRemoved(): void {
    if (!this.#isRemoved) return;
    const message = 'The extension was removed, so its task is no longer followed.';
    this.request.lifetime.abort(new ToolyardError('OUTCOME_UNKNOWN', message));
  }

  get #isRemoved(): boolean {
    const { tool } = this.request;
    return !!tool && !this.core.registry.supervisors.has(extensionKey(tool.extension));
  }

  #adopt(request: Request): void {
    const { remote } = this.record;
    this.request = request;
    request.resumed = !!remote;
    request.sendAsTask = (connection: Connection, call, args) => this.#send(connection, call, args);
    if (!remote) return;
    // Whatever middleware chooses this time, the task is where it was started.
    const toTask: Middleware = (_, next) => next({ name: remote.tool });
    request.parts = { ...request.parts, middleware: [...request.parts.middleware, toTask] };
  }

  /** The last step of the call. A retry or fallback comes here again. */
  async #send(connection: Connection, call: ToolCall, args: JsonObject): Promise<ToolResult> {
    const { request, record } = this;
    const { name, tool, meta } = call;
    const { tasks } = connection.extension;
    if (record.remote && (request.resumed || !this.#ended)) return this.#follow(connection, call);

    // A handle names one task, so a retry after that has ended is a plain call.
    const mayStart = tasks && !record.remote;
    const timeoutMs = record.remote ? undefined : this.options.timeoutMs;
    const starting = { ...request, options: { ...request.options, timeoutMs } };
    const started = await attempt(connection, starting, meta, async (extension, context) =>
      mayStart
        ? tasks.start(tool.originalName, args, context)
        : { result: await extension.callTool(tool.originalName, args, context) },
    );
    if ('result' in started) return started.result;
    const redactor = request.services.redactor.of(tool.extension);
    record.remote = { tool: name, id: started.task.id };
    record.args = redactor.value(request.prepared ?? record.args);
    record.createdAt = Date.now();
    return this.#follow(connection, call, started.task);
  }

  /** Waits for the task's result. `created` is its state if it has just been started. */
  async #follow(connection: Connection, call: ToolCall, created?: TaskState): Promise<ToolResult> {
    const { core, request } = this;
    const { services } = request;
    const { tasks } = connection.extension;
    const { remote } = this.record;
    if (!tasks || !remote) throw noSuchTask();
    if (remote.tool !== call.name)
      throw new ToolyardError('FORBIDDEN', `The task of "${remote.tool}" may still be running.`);
    this.#cancelAtExtension = () => {
      const own = { ...core.requests.create(call.name, request.options), services };
      return attempt(connection, own, call.meta, (_, context) => tasks.cancel(remote.id, context));
    };
    if (created) await this.#handOver(created);
    const wait = (_: unknown, context: CallContext) =>
      tasks.wait(remote.id, context, (state) => this.#report(state));
    return attempt(connection, request, call.meta, wait, undefined, Infinity);
  }

  /** Stores a new task, and lets its start return. If nobody can get its handle, it is cancelled. */
  async #handOver(created: TaskState): Promise<void> {
    const { lifetime } = this.request;
    this.#noteTtl(created);
    const fault = await this.#save().catch((error) => {
      const message = `The task was started, but is given up because it could not be stored: ${messageOf(error)}`;
      return new ToolyardError('OUTCOME_UNKNOWN', message, { cause: error });
    });
    if (fault || lifetime.ended || this.#isRemoved) {
      // The first error says more than one of cancelling would.
      await Promise.allSettled([this.#cancelAtExtension?.()]);
      // Ending the call keeps a retry from following the task.
      if (fault) lifetime.abort(fault);
      this.leaveIfRemoved();
      return lifetime.throwIfAborted();
    }
    this.waiters.clear();
    this.state = { status: 'working' };
    this.#report(created);
  }

  #report(state: TaskState): void {
    const { services, tool, lifetime, resumed } = this.request;
    const { status, message, ttlMs, pollIntervalMs } = state;
    if (lifetime.ended) return;
    this.#noteTtl(state);
    // A task that is picked up after its ttl gets the time to give its result.
    if (!this.#stopTimer) this.#followUntilTtl(resumed ? GRACE_MS : 0);
    this.#ended ||= status !== 'working' && status !== 'input_required';
    // Its end shows only when the result has been through the middleware.
    if (this.#ended && !this.state) return;
    this.state = {
      status: this.#ended ? 'working' : status,
      message: message && services.redactor.of(tool?.extension).text(message),
      ttlMs,
      pollIntervalMs,
    };
    this.changed.notify();
  }

  #noteTtl({ ttlMs = this.#ttlMs || DEFAULT_TTL_MS }: TaskState): void {
    this.#ttlMs = Math.min(Math.max(ttlMs, this.#ttlMs), LONGEST_TTL_MS);
  }

  /** Gives the task up when its ttl is over, unless the extension has raised that meanwhile. */
  #followUntilTtl(atLeastMs: number): void {
    const { lifetime } = this.request;
    const ttlMs = this.#ttlMs;
    const expire = (): void => {
      if (this.#ttlMs === ttlMs) lifetime.abort(noSuchTask());
      if (lifetime.ended) return;
      this.#followUntilTtl(0);
      this.#save().catch((error) =>
        this.core.services.events.warn(`A task's longer ttl was not stored: ${messageOf(error)}`),
      );
    };
    const leftMs = Math.max(this.record.createdAt + ttlMs - Date.now(), atLeastMs);
    this.#stopTimer = startTimer(leftMs, expire, { unref: true });
  }

  async #save(): Promise<void> {
    const ttlMs = Math.max(this.expiresAt - Date.now(), GRACE_MS);
    await this.core.services.store.set(this.owner + this.id, this.record, { ttlMs });
  }
}
