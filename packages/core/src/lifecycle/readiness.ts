import { EXPIRED_WAIT_MS } from '../lists/tool-cache.js';
import { settlesWithin } from '../timing/waits.js';
import { BackgroundWork } from '../waiting.js';
import type { Instance } from './instance.js';
import { isConnecting } from './state.js';

/** What `ready()` and `listTools` wait for. No wait for a list lasts past `listWaitMs`. */
export class Readiness {
  /** Searches that may yet add extensions, such as the scan of a plugin folder. */
  readonly discoveries = new BackgroundWork();
  /** Remembers that nothing is pending, so that a repeat list costs the same for any number of extensions. */
  #settled = true;

  constructor(
    private readonly instances: () => Instance[],
    private readonly listWaitMs: number,
  ) {}

  get listsPending(): boolean {
    this.#settled ||=
      !this.discoveries.busy &&
      !this.instances().some((one) => one.connection?.tools.stale || this.awaitsFirstList(one));
    return !this.#settled;
  }

  invalidate(): void {
    this.#settled = false;
  }

  expect(discovery: Promise<unknown>): void {
    this.discoveries.add(settlesWithin(this.listWaitMs, discovery));
    this.invalidate();
  }

  /** Resolves when no extension is being discovered or `starting`, but for retries in the background. */
  async started(): Promise<void> {
    const isStarting = (one: Instance): boolean => one.state.name === 'starting' && !one.unattended;
    while (this.discoveries.busy || this.instances().some(isStarting)) {
      await this.discoveries.done();
      await Promise.all(this.instances().map((one) => one.until(() => !isStarting(one))));
    }
  }

  /** Resolves when every extension's list is there and current, or has been waited for long enough. */
  async allListed(instances: () => Instance[]): Promise<void> {
    const listAll = (): Promise<unknown> => Promise.all(instances().map((one) => this.listed(one)));
    const began = performance.now();
    const lists = [listAll()];
    while (this.discoveries.busy) {
      await this.discoveries.next();
      lists.push(listAll());
    }
    await Promise.all(lists);
    // While others were waited for, a new config or credential may have dropped an owner's list.
    const dropped = (one: Instance): boolean => !!one.owner && this.awaitsFirstList(one);
    while (instances().some(dropped) && this.#waitLeft(began) > 0)
      await settlesWithin(this.#waitLeft(began), listAll());
  }

  /** The same for one extension. One that is idle and has no list is started. */
  async listed(instance: Instance, expiredWaitMs = EXPIRED_WAIT_MS): Promise<void> {
    if (instance.hooks) await instance.hooks.beforeList();
    const tools = instance.connection?.tools;
    if (tools?.stale) {
      const refreshing = tools.refresh();
      const leftMs = this.#waitLeft(tools.fetchingSince, tools.changed ? undefined : expiredWaitMs);
      if (leftMs > 0) await settlesWithin(leftMs, refreshing);
    }
    while (this.awaitsFirstList(instance)) {
      if (instance.state.name === 'idle') void instance.startOnDemand();
      const listedOrNot = instance.until((state) => instance.list.offered || !isConnecting(state));
      await settlesWithin(this.#waitLeft(instance.list.expectedSince), listedOrNot);
    }
  }

  awaitsFirstList({ list, state, isTemplate }: Instance): boolean {
    if (list.offered || isTemplate) return false;
    const inTime = isConnecting(state) && this.#waitLeft(list.expectedSince) > 0;
    return inTime || state.name === 'idle';
  }

  #waitLeft(since: number, mostMs = this.listWaitMs): number {
    return since + Math.min(mostMs, this.listWaitMs) - performance.now();
  }
}
