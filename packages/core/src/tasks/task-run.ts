import { attempt } from '../calls/attempt.js';
import { callTool } from '../calls/call-tool.js';
import type {
  CallContext,
  CallOptions,
  Handler,
  JsonObject,
  Task,
  TaskState,
  ToolCall,
  ToolResult,
} from '../contract/index.js';
import type { Core } from '../core.js';
import type { Connection } from '../lifecycle/connection.js';
import { Call } from '../requests/call.js';
import type { Request } from '../requests/requests.js';
import { startTimer } from '../timing/timers.js';
import { untilAborted } from '../timing/waits.js';
import { ToolyardError } from '../toolyard-error.js';
import { Condition } from '../waiting.js';

const DAY_MS = 86_400_000;
/** How long a task can be reached after its ttl, which is also how long a result given at once is kept. */
const GRACE_MS = 3_600_000;

/** What the store has of a task: enough to take its call through the guards and middleware again. */
export interface TaskRecord {
  version: 1;
  tool: string;
  /** With known secrets masked. They are never sent again. */
  args: JsonObject;
  fields?: readonly string[] | undefined;
  createdAt: number;
  /** The tool that has the task, after any redirect, and the extension's id for it. */
  remote?: { tool: string; id: string };
}

/**
 * A task as one call that goes on in the background, so that guards and middleware see a whole call
 * and its real result. Given the record of an earlier call, it follows that call's task and starts none.
 */
export class TaskRun {
  readonly changed = new Condition();
  /** The requests that are waiting for it. They hear its progress, and the first gets its questions. */
  readonly waiters = new Map<Call, CallOptions>();
  request!: Request;
  /** Absent until the extension has said that there is a task. */
  state: TaskState | undefined;
  outcome: Pick<Task, 'status' | 'result' | 'error'> | undefined;
  /** True once the task itself has ended. If its call fails before that, it may still be running. */
  ended = false;
  expiresAt = Date.now() + GRACE_MS;
  /** Tells the extension to stop the task. */
  cancel: (() => Promise<unknown>) | undefined;
  #questions = 0;

  constructor(
    private readonly core: Core,
    private readonly key: string,
    readonly id: string,
    readonly record: TaskRecord,
    private readonly options: CallOptions,
  ) {}

  get task(): Task {
    const { tool, createdAt } = this.record;
    const status = this.#questions > 0 ? 'input_required' : (this.state?.status ?? 'working');
    const handle = { version: 1, id: this.id } as const;
    return { handle, tool, createdAt, ...this.state, status, ...this.outcome };
  }

  /** Makes the call. It resolves when there is an outcome, and never rejects. */
  async run(): Promise<void> {
    const { record, options } = this;
    const { events } = this.core.services;
    const tell = (hear: (call: Call, options: CallOptions) => unknown): void => {
      for (const waiter of this.waiters) events.deliver('onProgress', () => hear(...waiter), 0);
    };
    const detached: CallOptions = {
      ...options,
      signal: undefined,
      timeoutMs: undefined,
      fields: record.fields,
      handlers: {
        ...options.handlers,
        elicitation: this.#asker('elicitation'),
        sampling: this.#asker('sampling'),
      },
      onProgress: (progress) => tell((call) => call.notify({ type: 'progress', ...progress })),
      onLog: (entry) => tell((_, { onLog }) => onLog?.(entry)),
    };
    this.outcome = await callTool(
      this.core,
      record.tool,
      record.args,
      detached,
      undefined,
      (own) => {
        this.request = own;
        own.resumed = !!record.remote;
        own.send = (connection: Connection, call, args) => this.#send(connection, call, args);
        if (own.resumed) {
          // Whatever middleware chooses this time, the task is where it was started.
          own.parts = {
            ...own.parts,
            middleware: [...own.parts.middleware, (_, next) => next({ name: record.remote?.tool })],
          };
        }
      },
    ).then(
      (result) => ({ status: 'completed', result }),
      (error) => ({ status: error.code === 'CANCELLED' ? 'cancelled' : 'failed', error }),
    );
    this.changed.notify();
  }

  async #send(connection: Connection, call: ToolCall, args: JsonObject): Promise<ToolResult> {
    const { request, record } = this;
    const { name, tool, meta } = call;
    const { tasks } = connection.extension;
    // A retry or fallback may run the tool again only once the task is known to have ended.
    if (!record.remote || (this.ended && !request.resumed)) {
      const starting = { ...request, options: { ...request.options } };
      if (!this.state) starting.options.timeoutMs = this.options.timeoutMs;
      const started = await attempt(connection, starting, meta, async (extension, context) =>
        tasks && !record.remote
          ? tasks.start(tool.originalName, args, context)
          : { result: await extension.callTool(tool.originalName, args, context) },
      );
      if ('result' in started) return started.result;
      record.remote = { tool: name, id: started.task.id };
      record.args = request.services.redactor
        .of(tool.extension)
        .value(request.prepared ?? record.args);
      return this.#follow(connection, call, started.task);
    }
    return this.#follow(connection, call);
  }

  async #follow(connection: Connection, call: ToolCall, first?: TaskState): Promise<ToolResult> {
    const { core, request, record } = this;
    const { lifetime, services } = request;
    const { tasks } = connection.extension;
    const { remote } = record;
    if (!tasks || !remote) throw noSuchTask();
    if (remote.tool !== call.name)
      throw new ToolyardError('FORBIDDEN', `The task of "${remote.tool}" may still be running.`);
    this.cancel = () => {
      const own = { ...core.requests.create(call.name, request.options), services };
      return attempt(connection, own, call.meta, (_, context) => tasks.cancel(remote.id, context));
    };
    const report = ({ status, message, ttlMs, pollIntervalMs }: TaskState): void => {
      if (!this.state) {
        const lifeMs = lifeOf(ttlMs);
        this.expiresAt += lifeMs;
        lifetime.onEnd(startTimer(lifeMs, () => lifetime.abort(noSuchTask()), { unref: true }));
      }
      this.ended ||= status !== 'working' && status !== 'input_required';
      // Its end shows only when the result has been through the middleware.
      if (this.ended && !first && !this.state) return;
      this.state = {
        status: this.ended ? 'working' : status,
        message: message && services.redactor.of(call.tool.extension).text(message),
        ttlMs,
        pollIntervalMs,
      };
      this.changed.notify();
    };
    if (first) {
      try {
        await core.services.store.set(this.key, record, { ttlMs: lifeOf(first.ttlMs) + GRACE_MS });
        lifetime.throwIfAborted();
      } catch (error) {
        // Nobody will get a handle. The first error says more than one of cancelling would.
        await Promise.allSettled([this.cancel()]);
        throw error;
      }
      this.waiters.clear();
      report(first);
    }
    const wait = (_: unknown, context: CallContext) => tasks.wait(remote.id, context, report);
    return attempt(connection, request, call.meta, wait, undefined, Infinity);
  }

  /** A question stays open until somebody waits for the task, and goes to the next if that one leaves. */
  #asker(kind: 'elicitation' | 'sampling'): Handler {
    return async (question, origin) => {
      const { changed, waiters } = this;
      this.#questions++;
      try {
        for (;;) {
          await changed.until(() => waiters.size > 0 || !!this.outcome);
          if (this.outcome) throw noSuchTask();
          const [call] = waiters.keys();
          if (!call) continue;
          const asking = Call.whileAsking(call, async (own) =>
            (own?.[kind] ?? this.core.services.handlers?.[kind])?.(question, { ...origin, call }),
          );
          try {
            return (await untilAborted(call.signal, asking)) ?? {};
          } catch (error) {
            if (!call.signal.aborted) throw error;
          }
        }
      } finally {
        this.#questions--;
      }
    };
  }
}

function lifeOf(ttlMs: number | undefined): number {
  return Math.min(ttlMs ?? DAY_MS, 30 * DAY_MS);
}

/** The same for a task that never was, one that is gone, and another caller's. */
export function noSuchTask(): ToolyardError {
  return new ToolyardError(
    'NOT_FOUND',
    'There is no such task, or it has expired. Start it again.',
  );
}
