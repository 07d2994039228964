import type { JsonObject, ManagerEvents } from '@toolyard/core';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import { type Asker, type CallerNow, isSameCaller } from '../protocol/messages.js';
import { RpcError } from '../protocol/rpc-error.js';
import type { Service } from '../service.js';
import type { Change, ListName } from './change-feed.js';

export const MAX_SUBSCRIPTIONS = 1000;
const MAX_URI_CHARS = 8192;

type Notify = (method: string, params?: JsonObject) => void;

type OnLog = (entry: ManagerEvents['log']) => void;

interface Subscription {
  extension: string | undefined;
  end(): Promise<void>;
}

/** What one session or subscription stream wants to hear of, and may hear of now. */
export class Watcher {
  readonly #service: Service;
  readonly #notify: Notify;
  readonly #callerNow: CallerNow;
  /** Each gives `undefined` if it was refused. */
  readonly #subscriptions = new Map<string, Promise<Subscription | undefined>>();
  /** How many updates of each resource wait for the check of the caller's rights. */
  readonly #unchecked = new Map<string, number>();
  readonly #onLog: OnLog | undefined;
  #listening: (Asker & { stop(): void }) | undefined;
  #lists: readonly ListName[] = [];
  #closed = false;

  /** `onLog` hears what the caller's own instances log outside a call. */
  constructor(service: Service, notify: Notify, callerNow: CallerNow, onLog?: OnLog) {
    this.#onLog = onLog;
    this.#service = service;
    this.#notify = notify;
    this.#callerNow = callerNow;
  }

  watchLists(lists: readonly ListName[]): void {
    this.#lists = lists;
  }

  /** Listens as this caller from now on. On stdio a reload may make the client another. */
  follow({ caller, session }: Asker): void {
    if (this.#closed || isSameCaller(caller, this.#listening?.caller)) return;
    this.#listening?.stop();
    const stop = this.#service.changes.listen({ caller, session }, this.#hear);
    this.#listening = { caller, session, stop };
  }

  /** Takes the place of an earlier subscription, whose extension or rights may be gone. */
  async subscribe(uri: string, { caller, session }: Asker): Promise<void> {
    if (this.#closed) return;
    if (uri.length > MAX_URI_CHARS) {
      const message = `A subscription's URI may have at most ${MAX_URI_CHARS} characters.`;
      throw new RpcError(RPC_CODE.invalidParams, message);
    }
    const earlier = this.#subscriptions.get(uri);
    if (this.#subscriptions.size >= MAX_SUBSCRIPTIONS && !earlier) {
      throw new RpcError(
        RPC_CODE.invalidParams,
        `A client may subscribe to at most ${MAX_SUBSCRIPTIONS} resources. End some subscriptions first.`,
      );
    }
    const release = this.#service.subscriptionLimit.acquire(caller);
    const subscribing = this.#service.owners.use(async (extension) => {
      const end = await this.#service.manager.subscribeResource(uri, {
        caller,
        session,
        extension,
      });
      return {
        extension: end.extension,
        end() {
          release();
          return end();
        },
      };
    });
    const made: Promise<Subscription | undefined> = subscribing.catch(() => {
      release();
      if (this.#subscriptions.get(uri) === made) this.#subscriptions.delete(uri);
      return undefined;
    });
    this.#subscriptions.set(uri, made);
    await subscribing.finally(() => end(earlier));
  }

  unsubscribe(uri: string): Promise<void> {
    const made = this.#subscriptions.get(uri);
    this.#subscriptions.delete(uri);
    return end(made);
  }

  close(): void {
    this.#closed = true;
    this.#listening?.stop();
    for (const uri of this.#subscriptions.keys()) void this.unsubscribe(uri);
  }

  readonly #hear = (change: Change): void => {
    if ('list' in change) {
      if (this.#lists.includes(change.list)) void this.#tellOfList(change.list);
    } else if ('log' in change) this.#onLog?.(change.log);
    else if ('uri' in change && this.#subscriptions.has(change.uri))
      void this.#tellOfUpdate(change);
  };

  async #tellOfList(list: ListName): Promise<void> {
    // Asking ends a stream that is no longer let in. A session keeps the notice for its next one.
    await this.#callerNow();
    if (!this.#closed) this.#notify(`notifications/${list}/list_changed`);
  }

  async #tellOfUpdate({ uri, extension }: { uri: string; extension: string }): Promise<void> {
    const key = JSON.stringify([extension, uri]);
    const waiting = this.#unchecked.get(key) ?? 0;
    this.#unchecked.set(key, waiting + 1);
    if (waiting > 0) return;
    const mayHear = await this.#mayHear(uri, extension);
    const count = mayHear && this.#subscriptions.has(uri) ? (this.#unchecked.get(key) ?? 0) : 0;
    this.#unchecked.delete(key);
    for (let told = 0; told < count; told++)
      this.#notify('notifications/resources/updated', { uri });
  }

  /** Subscribing once more asks the guards, and not the extension, which has the subscription. */
  async #mayHear(uri: string, extension: string): Promise<boolean> {
    const subscription = await this.#subscriptions.get(uri);
    if (subscription?.extension !== extension) return false;
    const caller = await this.#callerNow();
    if (!caller || this.#closed) return false;
    const session = this.#listening?.session;
    const [check] = await Promise.allSettled([
      this.#service.manager
        .subscribeResource(uri, { caller, session, extension })
        .then((release) => release()),
    ]);
    return check.status === 'fulfilled';
  }
}

/** A subscription that never began, or whose extension is gone, has ended just as well. */
async function end(made: Promise<Subscription | undefined> | undefined): Promise<void> {
  await Promise.allSettled([made?.then((subscription) => subscription?.end())]);
}
