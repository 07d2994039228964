import type { ToolyardError } from '../toolyard-error.js';
import type { CallContext } from './call.js';
import type { JsonObject, ToolResult } from './tool.js';

/** The last three are final. */
export type TaskStatus = 'working' | 'input_required' | 'completed' | 'failed' | 'cancelled';

/** How a task is doing. */
export interface TaskState {
  /** A task that ends with a result is `completed`, also if that has `isError`. */
  status: TaskStatus;
  /** What it is doing, for people. */
  message?: string | undefined;
  /** For how long after its start the server keeps it. Absent if the server sets no limit. */
  ttlMs?: number | undefined;
  /** How often the server wants to be asked about it. */
  pollIntervalMs?: number | undefined;
}

/** Names a started task. It is plain JSON, and of no use to another caller. */
export interface TaskHandle {
  version: 1;
  /** A UUID, which is accepted in place of the whole handle. */
  id: string;
}

/** A started task as it was last seen. */
export interface Task extends TaskState {
  /** What to keep in order to come back to it. */
  handle: TaskHandle;
  /** The public name of the tool that was asked for. */
  tool: string;
  /** When it was started, in epoch milliseconds. */
  createdAt: number;
  /** Set when it is `completed`: what `callTool` would have given. */
  result?: ToolResult;
  /** Set when it is `failed` or `cancelled`: what `callTool` would have rejected with. */
  error?: ToolyardError;
}

/** An extension's calls that go on by themselves. Its `callTool` still waits for such a tool's result. */
export interface ExtensionTasks {
  /** Calls a tool, and resolves as soon as there is a task or a result. No caller sees the `id`. */
  start(
    name: string,
    args: JsonObject,
    call: CallContext,
  ): Promise<{ task: TaskState & { id: string } } | { result: ToolResult }>;
  /**
   * Settles as `callTool` does, or with `NOT_FOUND` if the task is gone. It may be one of an earlier
   * connection. Give `report` the state at once and after each change, the final one too. When `call`
   * aborts, stop waiting and leave the task running.
   */
  wait(id: string, call: CallContext, report: (state: TaskState) => void): Promise<ToolResult>;
  /** Asks for the task to be stopped. It is no error if it has ended. */
  cancel(id: string, call: CallContext): Promise<void>;
}
