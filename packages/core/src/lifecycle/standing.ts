import type { Listing } from '../catalog/listing.js';
import type { Entry, Plan } from '../config/entry.js';
import type { ExtensionState, ExtensionStatus } from '../contract/events.js';
import type { Services } from '../services.js';
import { ToolyardError } from '../toolyard-error.js';
import { Pulse, settlesWithin } from '../waiting.js';
import type { Connection } from './connection.js';
import { needsAPerson } from './start-error.js';

/** What an extension's standing tells the registry. */
export interface StandingReports {
  /** What it offers is different now. */
  toolsChanged(): void;
  /** What it offers is about to be different. */
  toolsInvalidated(): void;
  /** A list may have something to wait for again. */
  unsettled(): void;
}

/** Where one extension stands, and the ways of waiting for that to change. */
export abstract class Standing {
  readonly key: string;
  readonly name: string;
  state: ExtensionState;
  /** Set exactly while the state is `ready`. */
  connection: Connection | undefined;
  listing: Listing | undefined;
  /** False when the listing serves only to route calls: disabled, or saved and then failed. */
  offered = false;
  protected entry: Entry;
  protected plan: Plan | undefined;
  protected startupMs: number | undefined;
  protected restarts = 0;
  protected removed = false;
  protected error: ToolyardError | undefined;
  protected readonly services: Services;
  protected readonly reports: StandingReports;
  readonly #change = new Pulse();
  #startedAt = performance.now();

  constructor(entry: Entry, services: Services, reports: StandingReports) {
    this.key = entry.key;
    this.name = entry.config.name;
    this.state = entry.config.enabled === false ? 'stopped' : 'starting';
    this.entry = entry;
    this.services = services;
    this.reports = reports;
  }

  /** Starts it on behalf of a call or a list, if it is idle or may be tried again. */
  protected abstract startOnDemand(): void;

  get down(): boolean {
    return this.state === 'failed' || this.state === 'stopped';
  }

  /** Whether its tools have bare names, as far as that is known. */
  get unprefixed(): boolean {
    const { listing, entry, plan } = this;
    return (
      listing?.unprefixed ??
      entry.config.unprefixed ??
      plan?.transport.unprefixed?.(plan.parsed) ??
      false
    );
  }

  get awaitsFirstList(): boolean {
    if (this.offered) return false;
    return (
      this.state === 'idle' || (this.state === 'starting' && this.#waitLeft(this.#startedAt) > 0)
    );
  }

  status(): ExtensionStatus {
    const { name, state, startupMs, restarts, error } = this;
    const { type, description } = this.entry.config;
    const tools =
      this.offered &&
      this.listing?.tools.filter(
        ({ _meta }) => !_meta?.['toolyard/hidden'] && !_meta?.['toolyard/unavailable'],
      );
    return {
      name,
      type,
      state,
      ...(description && { description }),
      ...(error && { error: { code: error.code, message: error.message } }),
      ...(tools && { toolCount: tools.length }),
      ...(startupMs !== undefined && { startupMs }),
      restarts,
    };
  }

  /** The error of a call that found it down. */
  unavailable(): ToolyardError {
    const cause = this.error;
    const stopped = this.removed ? 'has been removed.' : 'is disabled. Enable it first.';
    return new ToolyardError(
      cause && needsAPerson(cause.code) ? cause.code : 'UNAVAILABLE',
      `Extension "${this.name}" ${cause ? `is down: ${cause.message}` : stopped}`,
      { extension: this.name, cause, details: { down: true } },
    );
  }

  /** Starts it if it may be started, and waits until it is up or down. */
  async wake(): Promise<void> {
    this.startOnDemand();
    while (this.state !== 'ready' && !this.down) {
      await this.#change.next();
      if (this.state === 'idle') this.startOnDemand();
    }
  }

  async wakeAndList(): Promise<void> {
    await this.wake();
    await this.listed();
  }

  /** Resolves when it is no longer `starting`. */
  async started(): Promise<void> {
    while (this.state === 'starting') await this.#change.next();
  }

  /** Resolves when its config has been read and its saved list looked for. */
  async planned(): Promise<void> {
    while (!this.plan && this.state === 'starting') await this.#change.next();
  }

  /** What a list has to wait for, if anything. No wait lasts past the manager's `listWaitMs`. */
  listed(): Promise<unknown> | undefined {
    const tools = this.connection?.tools;
    if (!tools?.stale) return this.awaitsFirstList ? this.#firstList() : undefined;
    const refreshing = tools.refresh();
    const leftMs = this.#waitLeft(tools.fetchingSince);
    return leftMs > 0 ? settlesWithin(leftMs, refreshing) : undefined;
  }

  protected enter(state: ExtensionState, error?: ToolyardError): void {
    if (this.removed) return;
    if (state === 'starting' && this.state !== 'failed') this.beginListWait();
    if (state !== 'ready') this.connection = undefined;
    this.state = state;
    this.error = error;
    // Tools that have worked stay listed when it fails, since calling one is what tries it again.
    const neverRan = state === 'failed' && this.startupMs === undefined;
    if (this.offered && (state === 'stopped' || neverRan)) this.show(this.listing, false);
    this.#change.fire();
    this.reports.unsettled();
    this.services.events.emit('status', this.status());
  }

  /** Not done for another try at what has failed, or each would hold up every list anew. */
  protected beginListWait(): void {
    this.#startedAt = performance.now();
  }

  protected show(listing: Listing | undefined, offered: boolean): void {
    this.listing = listing;
    this.offered = offered && listing !== undefined;
    this.#change.fire();
    this.reports.toolsChanged();
  }

  async #firstList(): Promise<void> {
    while (this.awaitsFirstList) {
      if (this.state === 'idle') this.startOnDemand();
      await settlesWithin(this.#waitLeft(this.#startedAt), this.#change.next());
    }
  }

  #waitLeft(since: number): number {
    return since + this.services.listWaitMs - performance.now();
  }
}
