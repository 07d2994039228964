import { isJsonObject, type JsonObject, type Task } from '@toolyard/core';
import { MODERN_REVISION, TASKS_EXTENSION } from '@toolyard/mcp/protocol';
import type { ClientRequest } from '../protocol/messages.js';
import { extensionIn } from '../questions/capabilities.js';

/** The one revision that has tasks of its own. The next has them as an extension, in another form. */
export const TASKS_REVISION = '2025-11-25';

const MOST_MESSAGE_CHARS = 1000;

/** Whether a request asks for a task, or says that its client can follow one. */
export function takesTask({ revision, params, declared }: ClientRequest): boolean {
  if (revision === TASKS_REVISION) return isJsonObject(params.task);
  return revision === MODERN_REVISION && extensionIn(declared, TASKS_EXTENSION) !== undefined;
}

export function hasEnded({ status }: { status?: unknown }): boolean {
  return status !== 'working' && status !== 'input_required';
}

/** A task in the form of 2025-11-25, where a result with `isError` counts as a failure. */
export function legacyTask(task: Task, updatedAt: number): JsonObject {
  const { result, ttlMs = null, pollIntervalMs } = task;
  const failure = result?.isError && {
    status: 'failed',
    statusMessage: shortened(result.content.find((part) => part?.type === 'text')?.text),
  };
  return { ...common(task, updatedAt), ...failure, ttl: ttlMs, pollInterval: pollIntervalMs };
}

/** A task in the form of the extension, without its questions, result or error. */
export function modernTask(task: Task, updatedAt: number): JsonObject {
  const { ttlMs = null, pollIntervalMs } = task;
  return { ...common(task, updatedAt), ttlMs, pollIntervalMs };
}

function common(task: Task, updatedAt: number): JsonObject {
  return {
    taskId: task.handle.id,
    status: task.status,
    statusMessage: shortened(hasEnded(task) ? task.error?.message : task.message),
    createdAt: new Date(task.createdAt).toISOString(),
    lastUpdatedAt: new Date(updatedAt).toISOString(),
  };
}

function shortened(text: unknown): string | undefined {
  return typeof text === 'string' ? text.slice(0, MOST_MESSAGE_CHARS) : undefined;
}
