import type { CallOptions, JsonObject, Task } from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import type { ServeOptions } from '../options.js';
import type { ClientRequest } from '../protocol/messages.js';
import { RpcError } from '../protocol/rpc-error.js';
import type { WireTool } from '../tools/wire-tool.js';
import type { SeenTasks } from './seen-tasks.js';
import { legacyTask, modernTask, TASKS_REVISION, takesTask } from './task-forms.js';

type ToolSource = NonNullable<ServeOptions['tools']>;

/** Decides which calls become tasks for their client, and starts those. */
export class TaskStarts {
  /** `waits` says whether the gateway waits for a task when its client cannot. */
  constructor(
    private readonly source: ToolSource,
    private readonly seen: SeenTasks,
    readonly waits: () => boolean,
  ) {}

  /** False where the tools cannot be started as tasks. */
  get areOffered(): boolean {
    return this.source.startTask !== undefined;
  }

  /** Whether the answer to a call may be a task. */
  areTakenBy(request: ClientRequest): boolean {
    return this.areOffered && takesTask(request);
  }

  /** A tool's `taskSupport` in a list. The stock client refuses a plain call of one that is `required`. */
  markOf({ taskSupport }: WireTool, { revision }: ClientRequest): string | undefined {
    if (!this.areOffered || revision !== TASKS_REVISION) return undefined;
    return taskSupport && this.waits() ? 'optional' : taskSupport;
  }

  /** Gives `undefined` if the call is to be a plain one. `tool` is absent if it is not listed. */
  async start(
    tool: WireTool | undefined,
    request: ClientRequest,
    ...call: [name: string, args: JsonObject, options: CallOptions]
  ): Promise<Task | undefined> {
    if (!tool || tool.taskSupport) return this.source.startTask?.(...call);
    if (request.revision !== TASKS_REVISION) return undefined;
    const message = `"${tool.plain.name}" does not run as a task. Call it without "task".`;
    throw new RpcError(RPC_CODE.methodNotFound, message);
  }

  /** The answer to the call that started a task. */
  created(task: Task, request: ClientRequest): JsonObject {
    const updatedAt = this.seen.note(task, request);
    return request.revision === TASKS_REVISION
      ? { task: legacyTask(task, updatedAt) }
      : { resultType: 'task', ...modernTask(task, updatedAt) };
  }
}
