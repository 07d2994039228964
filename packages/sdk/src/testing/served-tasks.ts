import type { JsonObject, ToolResult } from '@toolyard/core';

const POLL_MS = 50;

interface ServedTask {
  state: JsonObject & { status: string };
  controller: AbortController;
  result: Promise<ToolResult>;
}

/** The tasks of one connection of `contractServer`, in the form of 2025-11-25. */
export class ServedTasks {
  readonly #tasks = new Map<unknown, ServedTask>();

  /** Runs a call as a task, and gives the answer that announces it. */
  start(run: (signal: AbortSignal) => Promise<ToolResult>): JsonObject {
    const taskId = crypto.randomUUID();
    const createdAt = new Date().toISOString();
    const timing = { createdAt, lastUpdatedAt: createdAt, ttl: null, pollInterval: POLL_MS };
    const state = { taskId, status: 'working', ...timing };
    const controller = new AbortController();
    const result = run(controller.signal).finally(() => {
      if (state.status === 'working') state.status = 'completed';
    });
    this.#tasks.set(taskId, { state, controller, result });
    return { task: { ...state } };
  }

  /** The answer to `tasks/get`, `tasks/result` or `tasks/cancel`, unless it cannot apply to that task. */
  async answer(method: string, taskId: unknown): Promise<JsonObject | undefined> {
    const task = this.#tasks.get(taskId);
    if (!task || method === 'tasks/result') return task?.result;
    if (method === 'tasks/cancel') {
      if (task.state.status !== 'working') return undefined;
      task.state.status = 'cancelled';
      task.controller.abort();
    }
    return { ...task.state };
  }
}
