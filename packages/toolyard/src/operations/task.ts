import { type ListedTool, type Task, type ToolResult, ToolyardError } from '@toolyard/core';
import { type CallRequest, prepareCall } from './call.js';
import type { OperationContext } from './operation.js';

/** A task as JSON. It has no `handle` if no later command could use one. */
export type TaskReport = Omit<Task, 'handle' | 'error'> & {
  handle?: Task['handle'];
  error?: { code: string; message: string };
};

interface TaskRequest {
  id: string;
  timeoutMs?: number | undefined;
}

export async function start(request: CallRequest, context: OperationContext): Promise<TaskReport> {
  const { tool, options } = await prepareCall(request, context);
  const task = await context.manager.startTask(tool, request.args, {
    ...options,
    // Whether this command has a terminal says nothing of the one that will wait for the task.
    relay: undefined,
    prepareArgs(given, found) {
      if (!context.inDaemon) requireRemote(found, context);
      return options.prepareArgs(given, found);
    },
  });
  const { handle, ...rest } = reportOf(task);
  if (context.inDaemon) return { handle, ...rest };
  if (task.result) return rest;
  context.note(
    'No daemon is running, so the id works only if the server keeps tasks between sessions.',
  );
  return { handle, ...rest };
}

export async function get({ id }: TaskRequest, context: OperationContext): Promise<TaskReport> {
  return reportOf(await context.manager.getTask(id, context.options));
}

export function wait(
  { id, timeoutMs }: TaskRequest,
  context: OperationContext,
): Promise<ToolResult> {
  context.activity('Waiting for the task');
  return context.manager.waitForTask(id, { ...context.options, timeoutMs });
}

export async function cancel({ id }: TaskRequest, context: OperationContext): Promise<TaskReport> {
  return reportOf(await context.manager.cancelTask(id, context.options));
}

function requireRemote({ extension }: ListedTool, { manager, asker }: OperationContext): void {
  const type = manager.status(asker).find(({ name }) => name === extension)?.type;
  if (type === 'streamable_http') return;
  throw new ToolyardError(
    'UNAVAILABLE',
    `A task of "${extension}" would end with this command, so none was started. Run "toolyard daemon start" first, or leave out --task to wait for the result.`,
  );
}

function reportOf({ error, ...task }: Task): TaskReport {
  return { ...task, ...(error && { error: { code: error.code, message: error.message } }) };
}
