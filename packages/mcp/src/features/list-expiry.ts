import { type ConnectContext, isJsonObject, type JsonObject } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';

/** Servers commonly say 0, which would have a list fetched at every use. */
const SHORTEST_TTL_MS = 1000;

const LISTS = ['tools', 'prompts', 'resources'] as const;
export type ListName = (typeof LISTS)[number];

/** The lists whose changes a server says that it announces. */
export function declaredNotices(capabilities: JsonObject): ListName[] {
  return LISTS.filter((list) => {
    const declared = capabilities[list];
    return isJsonObject(declared) && declared.listChanged === true;
  });
}

/** Tells the manager when the `ttlMs` of a list has passed, unless its changes are announced. */
export class ListExpiry {
  /** By method, since resources have two lists. Each has its last `ttlMs`, if the server gave one. */
  readonly #fetched = new Map<string, { ttlMs: number | undefined; cancel?: () => void }>();
  readonly #overdue = new Set<ListName>();
  #announced: readonly ListName[] = [];

  constructor(private readonly context: ConnectContext) {
    context.defer(() => {
      for (const { cancel } of this.#fetched.values()) cancel?.();
    });
  }

  /** Sets the lists whose notices arrive at present. */
  announced(lists: readonly ListName[]): void {
    this.#announced = lists;
    this.#report();
  }

  /** Runs one fetch of a list, which gives each of its pages to `onPage`. The shortest time counts. */
  async timed<Items>(
    list: ListName,
    method: string,
    fetch: (onPage: (page: JsonObject) => void) => Promise<Items>,
  ): Promise<Items> {
    let ttlMs: number | undefined;
    this.#fetched.get(method)?.cancel?.();
    try {
      return await fetch((page) => {
        if (typeof page.ttlMs === 'number') ttlMs = Math.min(page.ttlMs, ttlMs ?? page.ttlMs);
      });
    } catch (error) {
      // The last list is no fresher for this.
      if (this.#fetched.get(method)?.ttlMs !== undefined) ttlMs = 0;
      throw error;
    } finally {
      this.#expireAfter(list, method, ttlMs);
    }
  }

  #expireAfter(list: ListName, method: string, ttlMs: number | undefined): void {
    this.#fetched.get(method)?.cancel?.();
    this.#overdue.delete(list);
    const expire = (): void => {
      this.#overdue.add(list);
      this.#report();
    };
    const cancel =
      ttlMs === undefined || this.context.signal.aborted
        ? undefined
        : startTimer(Math.max(ttlMs, SHORTEST_TTL_MS), expire, { unref: true });
    this.#fetched.set(method, { ttlMs, cancel });
  }

  #report(): void {
    for (const list of this.#overdue) {
      if (this.#announced.includes(list)) continue;
      this.#overdue.delete(list);
      this.context.listExpired?.(list);
    }
  }
}
