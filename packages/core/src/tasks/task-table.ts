import { runPipeline } from '../calls/pipeline.js';
import type { CallOptions, JsonObject, Task, TaskHandle, ToolResult } from '../contract/index.js';
import type { Core } from '../core.js';
import { callerKey, copyCaller, ownerFor } from '../owners.js';
import type { Request } from '../requests/requests.js';
import { ToolyardError } from '../toolyard-error.js';
import { RunsByOwner } from './runs-by-owner.js';
import { noSuchTask, type TaskRecord } from './task-record.js';
import { TaskRun } from './task-run.js';

const MOST_RUNNING_PER_CALLER = 1000;
const MOST_RUNNING = 10_000;
/** The result of a real task that has made way is fetched from its server again. */
const MOST_ENDED = 1000;

/** The started tasks. Each is kept under its caller, here and in the store, so no other finds it. */
export class TaskTable {
  readonly #running = new RunsByOwner();
  readonly #ended = new RunsByOwner();

  constructor(private readonly core: Core) {
    core.registry.onRemoved = () => {
      // One that is still being started is a call in flight, for which a drain waits.
      for (const run of this.#running.all())
        if (run.state || run.request.resumed) run.leaveIfRemoved();
    };
  }

  start(tool: string, args: JsonObject, options: CallOptions): Promise<Task> {
    return this.#request(tool, options, async (request) => {
      const { fields } = options;
      const record = { version: 1, tool, args, fields, createdAt: Date.now() } as const;
      const run = this.#run(crypto.randomUUID(), record, request.options);
      request.lifetime.onAbort((reason) => run.request.lifetime.abort(reason));
      run.waiters.add(request, run.request.tool?.extension);
      await run.changed.until(() => !!(run.state ?? run.outcome));
      return taskOf(run);
    });
  }

  get(handle: TaskHandle | string, options: CallOptions): Promise<Task> {
    return this.#request('task', options, async (request) =>
      taskOf(await this.#reach(handle, request)),
    );
  }

  wait(handle: TaskHandle | string, options: CallOptions): Promise<ToolResult> {
    return this.#request('task', options, async (request) => {
      const run = await this.#reach(handle, request);
      run.waiters.add(request, run.request.tool?.extension);
      request.lifetime.onEnd(() => run.changed.notify());
      await run.changed.until(() => !!run.outcome || request.lifetime.ended);
      const { result, error } = run.task;
      if (!result) throw error;
      return result;
    });
  }

  cancel(handle: TaskHandle | string, options: CallOptions): Promise<Task> {
    return this.#request('task', options, async (request) => {
      const run = await this.#reach(handle, request);
      request.lifetime.throwIfAborted();
      await run.cancel();
      return taskOf(run);
    });
  }

  /** The caller is copied, because a task outlives the host's object, which may be used for another. */
  async #request<Value>(
    subject: string,
    options: CallOptions,
    work: (request: Request) => Promise<Value>,
  ): Promise<Value> {
    const { requests } = this.core;
    // An instance of a class may have them as getters.
    const { caller, session } = options;
    const own = { ...options, caller: caller && copyCaller(caller), session };
    return requests.run(requests.create(subject, own), work);
  }

  /** Finds the caller's task, asks the guards, and follows the task again if nothing here does. */
  async #reach(handle: TaskHandle | string, request: Request): Promise<TaskRun> {
    const { options } = request;
    const id = typeof handle === 'string' ? handle : handle?.version === 1 && handle.id;
    if (typeof id !== 'string' || !/^[\da-f-]{36}$/.test(id)) throw noSuchTask();
    const owner = ownerOf(options);
    const record = (this.#find(owner, id)?.record ??
      (await this.core.services.store.get(owner + id))) as TaskRecord | undefined;
    if (record?.version !== 1) throw noSuchTask();
    await askGuards(this.core, request, record);
    // Without `remote` there is no task to follow, and a new run would call the tool again.
    const run = this.#find(owner, id) ?? (record.remote && this.#run(id, record, options));
    if (!run) throw noSuchTask();
    await run.changed.until(() => !!(run.state ?? run.outcome));
    return run;
  }

  #find(owner: string, id: string): TaskRun | undefined {
    const ended = this.#ended.of(owner)?.get(id);
    return ended && ended.expiresAt > Date.now() ? ended : this.#running.of(owner)?.get(id);
  }

  #run(id: string, record: TaskRecord, options: CallOptions): TaskRun {
    const owner = ownerOf(options);
    const own = this.#running.of(owner)?.size ?? 0;
    if (this.#running.size >= MOST_RUNNING || own >= MOST_RUNNING_PER_CALLER) {
      const message = 'Too many tasks are running. Cancel some, or wait.';
      throw new ToolyardError('QUOTA_EXCEEDED', message);
    }
    const run = new TaskRun(this.core, owner, id, record, options);
    this.#running.add(run);
    void run.run(() => {
      this.#running.delete(run);
      if (!run.isLost) this.#ended.add(run);
      if (this.#ended.size > MOST_ENDED) this.#ended.dropOne();
    });
    return run;
  }
}

function ownerOf({ caller }: CallOptions): string {
  // A caller without an id must not pass for the host.
  return `${callerKey(caller && ownerFor('caller', { caller }))}tasks/`;
}

/** Takes the task's call through routing and the guards, and no further. */
function askGuards(core: Core, request: Request, { tool, args }: TaskRecord): Promise<unknown> {
  request.resumed = true;
  request.parts = { ...request.parts, middleware: [async () => ({ content: [] })] };
  const asked = { name: tool, args, meta: request.options.meta, redirected: false };
  return runPipeline(core, request, asked, 0);
}

function taskOf(run: TaskRun): Task {
  if (run.isLost) throw run.outcome?.error;
  return run.task;
}
