import type { Caller, JsonObject } from '@toolyard/core';
import { INVALID_PARAMS, RpcError } from '../protocol/rpc-error.js';
import { atItsOwner } from '../resources.js';
import type { Service } from '../service.js';
import type { Change, ListName } from './change-feed.js';

export const MAX_SUBSCRIPTIONS = 1000;

type Notify = (method: string, params?: JsonObject) => void;

/** What one session or subscription stream wants to hear of. */
export class Watcher {
  readonly #service: Service;
  readonly #notify: Notify;
  readonly #subscriptions = new Map<string, Promise<() => Promise<void>>>();
  /** Those of the subscriptions that the guards have let through. */
  readonly #granted = new Set<string>();
  #lists: readonly ListName[] = [];
  #closed = false;

  constructor(service: Service, notify: Notify) {
    this.#service = service;
    this.#notify = notify;
  }

  watchLists(lists: readonly ListName[]): void {
    this.#lists = lists;
    this.#listen();
  }

  async subscribe(uri: string, caller: Caller): Promise<void> {
    if (this.#closed) return;
    if (this.#subscriptions.size >= MAX_SUBSCRIPTIONS && !this.#subscriptions.has(uri)) {
      throw new RpcError(
        INVALID_PARAMS,
        `A client may subscribe to at most ${MAX_SUBSCRIPTIONS} resources. End some subscriptions first.`,
      );
    }
    const { manager } = this.#service;
    const subscribing =
      this.#subscriptions.get(uri) ??
      atItsOwner((extension) => manager.subscribeResource(uri, { caller, extension }));
    this.#subscriptions.set(uri, subscribing);
    try {
      await subscribing;
    } catch (error) {
      this.#subscriptions.delete(uri);
      throw error;
    }
    if (this.#subscriptions.has(uri)) this.#granted.add(uri);
    this.#listen();
  }

  /** A subscription that never began, or whose extension is gone, has ended just as well. */
  async unsubscribe(uri: string): Promise<void> {
    const subscribing = this.#subscriptions.get(uri);
    this.#subscriptions.delete(uri);
    this.#granted.delete(uri);
    await Promise.allSettled([subscribing?.then((end) => end())]);
  }

  close(): void {
    this.#closed = true;
    this.#service.changes.listeners.delete(this.#hear);
    for (const uri of this.#subscriptions.keys()) void this.unsubscribe(uri);
  }

  #listen(): void {
    if (!this.#closed) this.#service.changes.listeners.add(this.#hear);
  }

  readonly #hear = (change: Change): void => {
    if ('uri' in change) {
      if (this.#granted.has(change.uri))
        this.#notify('notifications/resources/updated', { uri: change.uri });
    } else if (this.#lists.includes(change.list)) {
      this.#notify(`notifications/${change.list}/list_changed`);
    }
  };
}
