import type { JsonObject, TaskState, TaskStatus } from '@toolyard/core';

const DEFAULT_POLL_MS = 1000;
const SHORTEST_POLL_MS = 50;
const LONGEST_POLL_MS = 30_000;

const STATUSES: ReadonlyMap<string, TaskStatus> = new Map([
  ['working', 'working'],
  ['input_required', 'input_required'],
  ['completed', 'completed'],
  ['failed', 'failed'],
  ['cancelled', 'cancelled'],
  ['canceled', 'cancelled'],
]);

/** What tells one task of a server's from another. */
export interface TaskRef {
  taskId: string;
  /** A server that counts its tasks uses the same ids again after a restart. */
  createdAt: unknown;
  /** The server's name of the tool. */
  tool: string;
  /** The connection on which it was started. */
  connection: string;
}

/** The status of a task as either revision writes it, unless MCP has no such status. */
export function statusOf({ status }: JsonObject): TaskStatus | undefined {
  return STATUSES.get(String(status).toLowerCase());
}

export function hasEnded(status: TaskStatus): boolean {
  return status !== 'working' && status !== 'input_required';
}

/** A task as either revision writes it. With an unknown status it is working, until it has an outcome. */
export function stateOf(task: JsonObject): TaskState & { pollIntervalMs: number } {
  const { statusMessage, result, error } = task;
  const ttlMs = numberIn(task.ttlMs ?? task.ttl);
  const pollMs = numberIn(task.pollIntervalMs ?? task.pollInterval) ?? DEFAULT_POLL_MS;
  return {
    status: statusOf(task) ?? (result ? 'completed' : error ? 'failed' : 'working'),
    message: typeof statusMessage === 'string' ? statusMessage : undefined,
    ttlMs: ttlMs && ttlMs > 0 ? Math.ceil(ttlMs) : undefined,
    pollIntervalMs: Math.round(Math.min(Math.max(pollMs, SHORTEST_POLL_MS), LONGEST_POLL_MS)),
  };
}

function numberIn(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}
