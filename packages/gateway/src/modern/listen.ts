import { setMaxListeners } from 'node:events';
import type { JsonObject } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { META, RPC_CODE } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { MAX_SUBSCRIPTIONS, Watcher } from '../changes/watcher.js';
import { type ClientRequest, notification } from '../protocol/messages.js';
import { parseParams } from '../protocol/params.js';
import { RpcError } from '../protocol/rpc-error.js';
import type { Service } from '../service.js';
import { requireTasks } from '../tasks/modern-tasks.js';
import { watchTask } from '../tasks/watch-task.js';

const LISTS = ['tools', 'prompts', 'resources'] as const;

const listenParams = z.object({
  notifications: z.object({
    toolsListChanged: z.boolean().optional(),
    promptsListChanged: z.boolean().optional(),
    resourcesListChanged: z.boolean().optional(),
    resourceSubscriptions: z.array(z.string()).max(MAX_SUBSCRIPTIONS).default([]),
    taskIds: z.array(z.string()).max(MAX_SUBSCRIPTIONS).default([]),
  }),
});

/** Serves `subscriptions/listen` until the client cancels it or the gateway closes. */
export async function listen(service: Service, request: ClientRequest): Promise<JsonObject> {
  const wanted = parseParams(listenParams, request).notifications;
  if (wanted.taskIds.length > 0) requireTasks(request);
  const release = service.sessionLimit.acquire(request.caller);
  const _meta = { [META.subscriptionId]: request.id };
  copyExactNumber(request, 'id', _meta, META.subscriptionId);
  let acknowledged = false;
  const tell = (method: string, params?: JsonObject) =>
    acknowledged && request.send(notification(method, { ...params, _meta }));
  const watcher = new Watcher(service, tell, request.callerNow);
  watcher.follow(request);
  const { signal } = request.controller;
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const held: (() => void)[] = [];
  try {
    // A resource that cannot be had is left out of the acknowledgement.
    const uris = [...new Set(wanted.resourceSubscriptions)];
    const outcomes = await Promise.allSettled(uris.map((uri) => watcher.subscribe(uri, request)));
    const granted = uris.filter((_, index) => outcomes[index]?.status === 'fulfilled');
    const lists = LISTS.filter((list) => wanted[`${list}ListChanged`]);
    const notifications: JsonObject = Object.fromEntries(
      lists.map((list) => [`${list}ListChanged`, true]),
    );
    if (granted.length > 0) notifications.resourceSubscriptions = granted;
    const tasks = await tasksAmong(wanted.taskIds, service, request);
    for (const _task of tasks) held.push(service.subscriptionLimit.acquire(request.caller));
    if (tasks.length > 0) notifications.taskIds = tasks.map(({ taskId }) => taskId);
    acknowledged = true;
    if (!tell('notifications/subscriptions/acknowledged', { notifications }))
      throw new RpcError(RPC_CODE.invalidRequest, 'Accept text/event-stream to hear of changes.');
    watcher.watchLists(lists);
    const tellOfTask = (task: JsonObject) => tell('notifications/tasks', task);
    for (const task of tasks) {
      // It may have changed since the client last asked.
      tellOfTask(task);
      const look = (now: ClientRequest) => service.modernTasks.get(String(task.taskId), now);
      void watchTask(task, request, look, { tell: tellOfTask, signal: over.signal });
    }
    if (lists.length + granted.length + tasks.length > 0) await service.untilDraining(signal);
    return { _meta };
  } finally {
    over.abort();
    for (const releaseOne of held) releaseOne();
    watcher.close();
    release();
  }
}

/** A task that is unknown, or another caller's, is left out. */
async function tasksAmong(
  ids: string[],
  { modernTasks }: Service,
  request: ClientRequest,
): Promise<JsonObject[]> {
  const outcomes = await Promise.allSettled(
    [...new Set(ids)].map((id) => modernTasks.get(id, request)),
  );
  return outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
}
