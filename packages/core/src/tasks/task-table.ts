import { runPipeline } from '../calls/pipeline.js';
import type { CallOptions, JsonObject, Task, TaskHandle, ToolResult } from '../contract/index.js';
import type { Core } from '../core.js';
import { extensionKey } from '../naming/public-name.js';
import { callerKey, ownerFor } from '../owners.js';
import { Call } from '../requests/call.js';
import type { Request } from '../requests/requests.js';
import { ToolyardError } from '../toolyard-error.js';
import { noSuchTask, type TaskRecord, TaskRun } from './task-run.js';

const MOST_RUNNING_PER_CALLER = 1000;
const MOST_RUNNING = 10_000;
/** The oldest make way. The result of a real task is then fetched from its server again. */
const MOST_ENDED = 1000;

/** The started tasks. Each key begins with its caller's, here and in the store, so no other finds it. */
export class TaskTable {
  readonly #running = new Map<string, TaskRun>();
  readonly #ended = new Map<string, TaskRun>();
  /** How many each caller has running. */
  readonly #counts = new Map<string, number>();

  constructor(private readonly core: Core) {}

  start(tool: string, args: JsonObject, options: CallOptions): Promise<Task> {
    const { requests } = this.core;
    return requests.run(requests.create(tool, options), async (request) => {
      const record = {
        version: 1,
        tool,
        args,
        fields: options.fields,
        createdAt: Date.now(),
      } as const;
      const run = this.#run(crypto.randomUUID(), record, request.options);
      request.lifetime.onAbort((reason) => run.request.lifetime.abort(reason));
      await watch(run, request, () => !!run.state);
      return known(run);
    });
  }

  async get(handle: TaskHandle | string, options: CallOptions): Promise<Task> {
    return known(await this.#reach(handle, options));
  }

  async wait(handle: TaskHandle | string, options: CallOptions): Promise<ToolResult> {
    const run = await this.#reach(handle, options, (found, request) =>
      watch(found, request, () => false),
    );
    const { result, error } = run.task;
    if (!result) throw error;
    return result;
  }

  async cancel(handle: TaskHandle | string, options: CallOptions): Promise<Task> {
    const run = await this.#reach(handle, options, async (found) => {
      if (found.outcome) return;
      await found.cancel?.();
      found.ended = true;
      found.request.lifetime.abort(new ToolyardError('CANCELLED', 'The task was cancelled.'));
      await found.changed.until(() => !!found.outcome);
    });
    return known(run);
  }

  /** Stops following an extension's tasks, so that its removal need not wait for them. */
  leave(extension: string): void {
    for (const { state, request } of this.#running.values()) {
      if (state && extensionKey(request.tool?.extension ?? '') === extensionKey(extension))
        request.lifetime.abort(noSuchTask());
    }
  }

  /** Finds the caller's task, asks the guards, and follows the task again if nothing here does. */
  async #reach(
    handle: TaskHandle | string,
    options: CallOptions,
    use?: (run: TaskRun, request: Request) => Promise<void>,
  ): Promise<TaskRun> {
    const { core } = this;
    const id = typeof handle === 'string' ? handle : handle?.version === 1 && handle.id;
    if (typeof id !== 'string' || !/^[\da-f-]{36}$/.test(id)) throw noSuchTask();
    const key = keyOf(options, id);
    return core.requests.run(core.requests.create('task', options), async (request) => {
      const record = (this.#find(key)?.record ??
        (await core.services.store.get(key))) as TaskRecord;
      if (record?.version !== 1) throw noSuchTask();
      request.resumed = true;
      request.parts = { ...request.parts, middleware: [async () => ({ content: [] })] };
      const asked = { name: record.tool, args: record.args, meta: options.meta, redirected: false };
      await runPipeline(core, request, asked, 0);
      if (!record.remote && !this.#find(key)) throw noSuchTask();
      const run = this.#find(key) ?? this.#run(id, record, request.options);
      await run.changed.until(() => !!(run.state ?? run.outcome));
      await use?.(run, request);
      return run;
    });
  }

  #find(key: string): TaskRun | undefined {
    const ended = this.#ended.get(key);
    return ended && ended.expiresAt > Date.now() ? ended : this.#running.get(key);
  }

  #run(id: string, record: TaskRecord, options: CallOptions): TaskRun {
    const prefix = keyOf(options, '');
    const counts = this.#counts;
    const own = counts.get(prefix) ?? 0;
    if (this.#running.size >= MOST_RUNNING || own >= MOST_RUNNING_PER_CALLER)
      throw new ToolyardError(
        'QUOTA_EXCEEDED',
        'Too many tasks are running. Cancel some, or wait.',
      );
    const key = prefix + id;
    const run = new TaskRun(this.core, key, id, record, options);
    this.#running.set(key, run);
    counts.set(prefix, own + 1);
    void run.changed.until(() => {
      if (!run.outcome) return false;
      this.#running.delete(key);
      const left = (counts.get(prefix) ?? 1) - 1;
      if (left > 0) counts.set(prefix, left);
      else counts.delete(prefix);
      if (isFinal(run)) this.#ended.set(key, run);
      const [oldest = ''] = this.#ended.keys();
      if (this.#ended.size > MOST_ENDED) this.#ended.delete(oldest);
      return true;
    });
    void run.run();
    return run;
  }
}

function keyOf({ caller }: CallOptions, id: string): string {
  // A caller without an id must not pass for the host.
  return `${callerKey(caller && ownerFor('caller', { caller }))}tasks/${id}`;
}

function isFinal({ ended, outcome }: TaskRun): boolean {
  return ended || !outcome?.error;
}

/** A fault that kept a task from being started or followed is the request's, and not the task's. */
function known(run: TaskRun): Task {
  if (!isFinal(run)) throw run.outcome?.error;
  return run.task;
}

/** Gives a request the task's progress and questions, until `isEnough` passes or the task ends. */
function watch(run: TaskRun, request: Request, isEnough: () => boolean): Promise<void> {
  const { lifetime, options } = request;
  const call = new Call(request, lifetime, run.request.tool?.extension ?? '', options.meta);
  run.waiters.set(call, options);
  lifetime.onEnd(() => {
    run.waiters.delete(call);
    run.changed.notify();
  });
  run.changed.notify();
  return run.changed.until(() => lifetime.ended || !!run.outcome || isEnough());
}
