import {
  isJsonObject,
  type JsonObject,
  type RequestOptions,
  type Task,
  ToolyardError,
} from '@toolyard/core';
import { RELATED_TASK_KEY, RPC_CODE } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { type ClientRequest, notification, type Send } from '../protocol/messages.js';
import { parseParams } from '../protocol/params.js';
import { RpcError } from '../protocol/rpc-error.js';
import { changed } from '../repair/rules.js';
import { hasEnded, legacyTask } from './task-forms.js';
import type { TaskServices } from './task-services.js';
import { watchTask } from './watch-task.js';

export const LEGACY_TASKS = { list: {}, cancel: {}, requests: { tools: { call: {} } } };

const PAGE_SIZE = 100;
const taskParams = z.object({ taskId: z.string() });
const listParams = z.object({ cursor: z.string().optional() });

/** The methods for tasks of one client of 2025-11-25. */
export class LegacyTasks {
  readonly #service: TaskServices;
  readonly #post: Send;
  /** One for each task of which the client gets notices. */
  readonly #watches = new Set<AbortController>();
  #isClosed = false;

  constructor(service: TaskServices, post: Send) {
    this.#service = service;
    this.#post = post;
  }

  /** Gives `undefined` for a method that is not one of these. */
  serve(request: ClientRequest, options: RequestOptions): Promise<JsonObject> | undefined {
    switch (request.method) {
      case 'tasks/get':
        return this.#get(idIn(request), request, options);
      case 'tasks/result':
        return this.#result(idIn(request), request, options);
      case 'tasks/cancel':
        return this.#cancel(idIn(request), request, options);
      case 'tasks/list':
        return this.#list(request, options);
      default:
        return undefined;
    }
  }

  /** Sends notices of the status of a task that the client has just been given. */
  watch(task: unknown, request: ClientRequest, { relay }: RequestOptions): void {
    if (!isJsonObject(task) || this.#isClosed) return;
    const watch = new AbortController();
    this.#watches.add(watch);
    const { signal } = watch;
    const look = (now: ClientRequest) =>
      this.#get(String(task.taskId), now, { caller: now.caller, session: now.session, relay });
    const tell = (params: JsonObject) =>
      this.#post(notification('notifications/tasks/status', params));
    void watchTask(task, request, look, { tell, signal }).then(() => this.#watches.delete(watch));
  }

  close(): void {
    this.#isClosed = true;
    for (const watch of this.#watches) watch.abort();
  }

  async #get(id: string, request: ClientRequest, options: RequestOptions): Promise<JsonObject> {
    return this.#shown(await this.#service.manager.getTask(id, options), request);
  }

  async #result(id: string, request: ClientRequest, options: RequestOptions): Promise<JsonObject> {
    const { manager, tools } = this.#service;
    const { tool } = await manager.getTask(id, options);
    const result = await tools.fitted(tool, await manager.waitForTask(id, options), request);
    return relatedTo(id, result);
  }

  async #cancel(id: string, request: ClientRequest, options: RequestOptions): Promise<JsonObject> {
    const { manager } = this.#service;
    const before = await manager.getTask(id, options);
    const task = hasEnded(before) ? before : await manager.cancelTask(id, options);
    if (task !== before && task.status === 'cancelled') return this.#shown(task, request);
    throw new RpcError(RPC_CODE.invalidParams, 'The task has ended, so it cannot be cancelled.');
  }

  async #list(request: ClientRequest, options: RequestOptions): Promise<JsonObject> {
    const { cursor } = parseParams(listParams, request);
    const { seenTasks } = this.#service;
    const ids = seenTasks.idsOf(request);
    const start = cursor === undefined ? 0 : ids.indexOf(cursor);
    if (start < 0)
      throw new RpcError(RPC_CODE.invalidParams, 'The cursor is unknown. List from the start.');
    const page = ids.slice(start, start + PAGE_SIZE).map((id) =>
      // One task that is gone, refused or out of reach must not cost the client the others.
      this.#get(id, request, options).catch((error) => {
        if (!(error instanceof ToolyardError)) throw error;
        if (error.code === 'NOT_FOUND') seenTasks.forget(id, request);
        return [];
      }),
    );
    return { tasks: (await Promise.all(page)).flat(), nextCursor: ids[start + PAGE_SIZE] };
  }

  #shown(task: Task, request: ClientRequest): JsonObject {
    return legacyTask(task, this.#service.seenTasks.note(task, request));
  }
}

/** A result, or the parameters of a question, with the mark that names its task. */
export function relatedTo(taskId: unknown, message: JsonObject): JsonObject {
  const meta = isJsonObject(message._meta) ? message._meta : {};
  return changed(message, { _meta: changed(meta, { [RELATED_TASK_KEY]: { taskId } }) });
}

export function idIn(request: ClientRequest): string {
  return parseParams(taskParams, request).taskId;
}
