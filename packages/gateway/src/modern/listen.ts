import type { JsonObject } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { META, RPC_CODE } from '@toolyard/mcp/protocol';
import * as z from 'zod';
import { MAX_SUBSCRIPTIONS, Watcher } from '../changes/watcher.js';
import { type ClientRequest, notification } from '../protocol/messages.js';
import { parseParams } from '../protocol/params.js';
import { RpcError } from '../protocol/rpc-error.js';
import type { Service } from '../service.js';

const LISTS = ['tools', 'prompts', 'resources'] as const;

const listenParams = z.object({
  notifications: z.object({
    toolsListChanged: z.boolean().optional(),
    promptsListChanged: z.boolean().optional(),
    resourcesListChanged: z.boolean().optional(),
    resourceSubscriptions: z.array(z.string()).max(MAX_SUBSCRIPTIONS).default([]),
  }),
});

/** Serves `subscriptions/listen` until the client cancels it or the gateway closes. */
export async function listen(service: Service, request: ClientRequest): Promise<JsonObject> {
  const wanted = parseParams(listenParams, request).notifications;
  const release = service.sessionLimit.acquire(request.caller);
  const _meta = { [META.subscriptionId]: request.id };
  copyExactNumber(request, 'id', _meta, META.subscriptionId);
  let acknowledged = false;
  const tell = (method: string, params?: JsonObject) =>
    acknowledged && request.send(notification(method, { ...params, _meta }));
  const watcher = new Watcher(service, tell, request.callerNow);
  watcher.follow(request);
  const { signal } = request.controller;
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
    acknowledged = true;
    if (!tell('notifications/subscriptions/acknowledged', { notifications }))
      throw new RpcError(RPC_CODE.invalidRequest, 'Accept text/event-stream to hear of changes.');
    watcher.watchLists(lists);
    if (lists.length + granted.length > 0) await service.untilDraining(signal);
    return { _meta };
  } finally {
    watcher.close();
    release();
  }
}
