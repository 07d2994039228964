import { randomUUID } from 'node:crypto';
import { isJsonObject, type Store, ToolyardError } from '@toolyard/core';
import { settlesWithin, sleep } from '@toolyard/core/timing';
import { FORMAT_VERSION } from './errors.js';

/** For how many leases a lock is waited for. */
const WAIT_LEASES = 4;
const LAST_HOLDER_MS = 3_600_000;

/** Leaves an entry as it is. To return its value from `update` would extend its life. */
const HELD_BY_ANOTHER = new Error('Another holds the lock.');

/** Whether nobody else has taken the lock since, even if its lease ran out during an outage. */
export type IsLastHolder = () => Promise<boolean>;

/** Locks that are entries of a store. They expire by its clock unless their holder renews them. */
export class StoreLocks {
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly store: Store,
    private readonly leaseMs: number,
  ) {}

  /** One process's users of a lock wait in line, so that only the first of them asks the store. */
  async run<Result>(
    name: string,
    work: (isLastHolder: IsLastHolder) => Promise<Result>,
  ): Promise<Result> {
    const waitMs = this.leaseMs * WAIT_LEASES;
    const deadline = performance.now() + waitMs;
    const before = this.#turns.get(name);
    const mine = (async () => {
      if (before && !(await settlesWithin(waitMs, before))) throw this.#tooLong();
      return this.#hold(`secrets/locks/${name}`, deadline, work);
    })();
    const turn = Promise.allSettled([before, mine]).then(() => {
      if (this.#turns.get(name) === turn) this.#turns.delete(name);
    });
    this.#turns.set(name, turn);
    return mine;
  }

  async #hold<Result>(
    entry: string,
    deadline: number,
    work: (isLastHolder: IsLastHolder) => Promise<Result>,
  ): Promise<Result> {
    const { store, leaseMs } = this;
    const holder = randomUUID();
    const lease = { version: FORMAT_VERSION, holder };
    const isMine = (stored: unknown) => isJsonObject(stored) && stored.holder === holder;
    const put = async (value: object | undefined): Promise<boolean> => {
      const change = (current: unknown) => {
        if (current !== undefined && !isMine(current)) throw HELD_BY_ANOTHER;
        return value;
      };
      try {
        await store.update(entry, change, { ttlMs: leaseMs });
        return true;
      } catch (error) {
        if (error === HELD_BY_ANOTHER) return false;
        throw error;
      }
    };

    for (let attempt = 1; !(await put(lease)); attempt++) {
      if (performance.now() > deadline) throw this.#tooLong();
      await sleep(2 + Math.random() * Math.min(10 * attempt, 200));
    }
    // A renewal or release that fails must not fail the work: the lease then runs out by itself.
    let renewal: Promise<unknown> | undefined;
    const heartbeat = setInterval(() => {
      renewal ??= Promise.allSettled([put(lease)]).then(() => {
        renewal = undefined;
      });
    }, leaseMs / 5).unref();
    const takenAt = Date.now();
    const isLastHolder = async (): Promise<boolean> => {
      const last = (await store.get(`${entry}/last`)) ?? (await store.get(entry));
      // Entries that are gone before their time were evicted, which is no sign of another holder.
      return last === undefined ? Date.now() - takenAt < LAST_HOLDER_MS : isMine(last);
    };
    try {
      await store.set(`${entry}/last`, lease, { ttlMs: LAST_HOLDER_MS });
      return await work(isLastHolder);
    } finally {
      clearInterval(heartbeat);
      await renewal;
      await Promise.allSettled([put(undefined)]);
    }
  }

  #tooLong(): ToolyardError {
    const message = `A secret has been locked by other work for ${(this.leaseMs * WAIT_LEASES) / 1000} s. Try again.`;
    return new ToolyardError('UNAVAILABLE', message);
  }
}
