import { type Listing, reuseUnchanged } from '../catalog/listing.js';
import { loadListing, saveListing } from '../catalog/saved-lists.js';
import { type Entry, type Plan, planEntry } from '../config/entry.js';
import type { ExtensionState, ExtensionStatus } from '../contract/events.js';
import type { Services } from '../services.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';
import {
  keepAlive,
  Pulse,
  SerialQueue,
  settlesWithin,
  startTimer,
  type Timer,
} from '../waiting.js';
import { Connection } from './connection.js';
import { RestartBudget } from './restart-budget.js';
import { needsAPerson, startError } from './start-error.js';

/** What a supervisor tells the registry. */
export interface SupervisorReports {
  /** What it offers is different now. */
  toolsChanged(): void;
  /** What it offers is about to be different. */
  toolsInvalidated(): void;
  /** A list may have something to wait for again. */
  unsettled(): void;
}

/** Keeps one extension in the state that its config asks for, one operation at a time. */
export class Supervisor {
  readonly key: string;
  readonly name: string;
  state: ExtensionState = 'starting';
  /** Set exactly while the state is `ready`. */
  connection: Connection | undefined;
  listing: Listing | undefined;
  /** False when the listing serves only to route calls: disabled, or saved and then failed. */
  offered = false;
  /** Subscriptions and the like, which keep it from stopping when idle. */
  holds = 0;
  readonly #services: Services;
  readonly #reports: SupervisorReports;
  readonly #queue = new SerialQueue();
  readonly #change = new Pulse();
  /** Every connection that is opening, serving or draining. */
  readonly #connections = new Set<Connection>();
  #entry: Entry;
  #plan: Plan | undefined;
  #budget: RestartBudget;
  #error: ToolyardError | undefined;
  #timer: Timer | undefined;
  #opening: Connection | undefined;
  #startedAt = performance.now();
  #startupMs: number | undefined;
  #restarts = 0;
  #hasRun = false;
  #planning = true;
  #removed = false;

  /** `gate` is the end of an earlier extension of the same name. */
  constructor(
    entry: Entry,
    services: Services,
    reports: SupervisorReports,
    gate: Promise<void> | undefined,
  ) {
    this.key = entry.key;
    this.name = entry.config.name;
    this.#entry = entry;
    this.#services = services;
    this.#reports = reports;
    this.#budget = new RestartBudget(services.options.restart);
    if (entry.config.enabled === false) this.state = 'stopped';
    if (gate) void this.#queue.run(() => gate);
  }

  get down(): boolean {
    return this.state === 'failed' || this.state === 'stopped';
  }

  /** Whether its tools have bare names, as far as that is known. */
  get unprefixed(): boolean {
    const plan = this.#plan;
    return (
      this.listing?.unprefixed ??
      this.#entry.config.unprefixed ??
      (plan?.transport.unprefixed?.(plan.parsed) || false)
    );
  }

  get awaitsFirstList(): boolean {
    return (
      !this.listing &&
      (this.state === 'idle' || (this.state === 'starting' && this.#waitLeft(this.#startedAt) > 0))
    );
  }

  status(): ExtensionStatus {
    const { type, description } = this.#entry.config;
    const error = this.#error;
    return {
      name: this.name,
      type,
      state: this.state,
      ...(description && { description }),
      ...(error && { error: { code: error.code, message: error.message } }),
      ...(this.offered && {
        toolCount: this.listing?.tools.filter((tool) => !tool._meta?.['toolyard/hidden']).length,
      }),
      ...(this.#startupMs !== undefined && { startupMs: this.#startupMs }),
      restarts: this.#restarts,
    };
  }

  /** The error of a call that found it down. */
  unavailable(): ToolyardError {
    const cause = this.#error;
    const why = cause
      ? `is down: ${cause.message}`
      : this.#removed
        ? 'has been removed.'
        : 'is disabled. Enable it first.';
    const code = cause && needsAPerson(cause.code) ? cause.code : 'UNAVAILABLE';
    return new ToolyardError(code, `Extension "${this.name}" ${why}`, {
      extension: this.name,
      cause,
      details: { down: true },
    });
  }

  /** Takes a config, new or not. Resolves when the extension can be used. */
  async apply(entry: Entry): Promise<void> {
    const changed = entry.fingerprint !== this.#entry.fingerprint;
    if (entry.config.enabled !== false && this.down && (changed || this.state === 'failed'))
      this.#enter('starting');
    await this.#operate(async () => {
      const same = entry.fingerprint === this.#plan?.fingerprint;
      if (!same || (await this.connection?.variables.haveChanged())) await this.#adopt(entry);
      else if (this.state === 'starting' || this.state === 'failed') await this.#start();
    });
    if (this.state === 'restarting') await this.wake();
  }

  enable(): Promise<void> {
    if (this.down) this.#enter('starting');
    return this.#operate(async () => {
      if (this.state !== 'ready') await this.#start();
    });
  }

  disable(): Promise<void> {
    void this.#opening?.close('was disabled before it had started.');
    return this.#operate(async () => {
      this.#enter('stopped');
      await this.#closeAll('was disabled.');
    });
  }

  restart(): Promise<void> {
    return this.#operate(async () => {
      const old = this.connection;
      this.#restarts++;
      this.#budget = new RestartBudget(this.#services.options.restart);
      this.#enter('restarting');
      await old?.close('was restarted.');
      await this.#start();
    });
  }

  /** Resolves when nothing of it is left. A later call without `drain` cuts a drain short. */
  async remove(drain: boolean): Promise<void> {
    if (!this.#removed) {
      this.#enter('stopped');
      this.#removed = true;
    }
    void this.#opening?.close('was removed before it had started.');
    if (drain) await Promise.all([...this.#connections].map((connection) => connection.drain()));
    await this.#closeAll('was removed.');
  }

  /** Starts it if it is idle or may be tried again, and waits until it is up or down. */
  async wake(): Promise<void> {
    if (this.state === 'failed' && this.#plan && this.#budget.mayRevive) this.#startInBackground();
    while (this.state !== 'ready' && !this.down) {
      if (this.state === 'idle') this.#startInBackground();
      await this.#change.next();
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
    while (this.#planning && this.state === 'starting') await this.#change.next();
  }

  /** What a list has to wait for, if anything. No wait lasts past the manager's `listWaitMs`. */
  listed(): Promise<unknown> | undefined {
    const tools = this.connection?.tools;
    if (!tools?.stale) return this.awaitsFirstList ? this.#firstList() : undefined;
    const refreshing = tools.refresh();
    return settlesWithin(this.#waitLeft(tools.fetchingSince), refreshing);
  }

  async #firstList(): Promise<void> {
    while (this.awaitsFirstList) {
      if (this.state === 'idle') this.#startInBackground();
      await settlesWithin(this.#waitLeft(this.#startedAt), this.#change.next());
    }
  }

  #waitLeft(since: number): number {
    return since + this.#services.listWaitMs - performance.now();
  }

  #operate(operation: () => Promise<void>): Promise<void> {
    return this.#queue.run(() => {
      this.#refuseIfRemoved();
      return operation();
    });
  }

  /** For operations that nobody awaits: how they end shows in the status. */
  #inBackground(wanted: ExtensionState, operation: () => Promise<void>): void {
    this.#services.background.add(
      this.#operate(async () => {
        if (this.state === wanted) await operation();
      }),
    );
  }

  #startInBackground(): void {
    this.#enter('starting');
    this.#inBackground('starting', () => this.#start());
  }

  #refuseIfRemoved(): void {
    if (!this.#removed) return;
    throw new ToolyardError(
      'CANCELLED',
      `Extension "${this.name}" was removed before it had started.`,
      { extension: this.name },
    );
  }

  async #adopt(entry: Entry): Promise<void> {
    const old = this.connection;
    const enabled = entry.config.enabled !== false;
    if (old && enabled) return this.#replace(entry);
    if (!enabled) {
      this.#entry = entry;
      this.#plan = undefined;
      this.#enter('stopped');
      if (old) this.#services.background.add(old.drain());
    }
    const plan = await this.#planOrFail(entry);
    const saved = await loadListing(plan, this.#services);
    this.#refuseIfRemoved();
    this.#entry = plan;
    this.#plan = plan;
    this.#planning = false;
    this.#hasRun = false;
    this.#budget = new RestartBudget(this.#services.options.restart);
    this.#show(saved ?? (enabled ? undefined : this.listing), enabled);
    if (!enabled) return;
    if (plan.config.lazy) this.#enter('idle');
    else await this.#start();
  }

  async #planOrFail(entry: Entry): Promise<Plan> {
    try {
      return await planEntry(entry);
    } catch (thrown) {
      const error = this.#services.redactor.error(startError(thrown, this.name));
      if (this.state === 'starting') this.#enter('failed', error);
      throw error;
    }
  }

  async #replace(entry: Entry): Promise<void> {
    try {
      const next = await this.#open(await planEntry(entry));
      const old = this.connection;
      this.#budget = new RestartBudget(this.#services.options.restart);
      this.#serve(next, true);
      if (old) this.#services.background.add(old.drain());
    } catch (thrown) {
      const error = this.#services.redactor.error(startError(thrown, this.name));
      if (error.code !== 'CANCELLED') {
        this.#services.events.warn(
          `Extension "${this.name}" keeps its previous config: ${error.message}`,
          this.name,
        );
      }
      throw error;
    }
  }

  async #start(): Promise<void> {
    if (this.state !== 'starting' && this.state !== 'restarting') this.#enter('starting');
    const plan = this.#plan ?? (await this.#planOrFail(this.#entry));
    this.#serve(await this.#open(plan, (error) => this.#startFailed(error)), false);
  }

  async #open(plan: Plan, failed?: (error: ToolyardError) => void): Promise<Connection> {
    this.#refuseIfRemoved();
    const began = performance.now();
    const connection: Connection = new Connection(plan, this.#services, {
      listed: () => connection === this.connection && this.#publish(connection, false),
      invalidated: () => connection === this.connection && this.#reports.toolsInvalidated(),
      died: (reason) => connection === this.connection && this.#crashed(reason),
      gone: () => void this.#connections.delete(connection),
    });
    this.#connections.add(connection);
    this.#opening = connection;
    try {
      await connection.open();
      this.#refuseIfRemoved();
      this.#startupMs = Math.round(performance.now() - began);
      return connection;
    } catch (thrown) {
      const error = startError(thrown, this.name);
      failed?.(error);
      await connection.close('failed to start.');
      throw error;
    } finally {
      this.#opening = undefined;
    }
  }

  #serve(connection: Connection, replaced: boolean): void {
    this.#entry = connection.plan;
    this.#plan = connection.plan;
    this.#hasRun = true;
    this.#budget.started();
    this.connection = connection;
    this.state = 'ready';
    this.#publish(connection, replaced);
    if (this.connection !== connection) return;
    this.#enter('ready');
    this.#watchIdle(connection);
    if (connection.signal.aborted) this.#crashed(connection.signal.reason);
  }

  #publish({ listing, plan }: Connection, replaced: boolean): void {
    if (!listing) return;
    const next = reuseUnchanged(this.listing, listing);
    if (replaced || next !== this.listing)
      this.#services.background.add(saveListing(plan, next, this.#services));
    if (replaced || next !== this.listing || !this.offered) this.#show(next, true);
  }

  #show(listing: Listing | undefined, offered: boolean): void {
    this.listing = listing;
    this.offered = offered && listing !== undefined;
    this.#change.fire();
    this.#reports.toolsChanged();
  }

  #crashed(reason: unknown): void {
    const code =
      reason instanceof ToolyardError && needsAPerson(reason.code) ? reason.code : 'UNAVAILABLE';
    const error = new ToolyardError(code, messageOf(reason), {
      extension: this.name,
      cause: reason,
    });
    this.#restartOrFail(this.#services.redactor.error(error));
  }

  #startFailed(error: ToolyardError): void {
    if (error.code === 'CANCELLED') this.#enter('stopped');
    else if (this.state === 'restarting') this.#restartOrFail(error);
    else this.#enter('failed', error);
  }

  #restartOrFail(error: ToolyardError): void {
    const delayMs = needsAPerson(error.code) ? undefined : this.#budget.nextDelayMs();
    if (delayMs === undefined) {
      this.#enter('failed', error);
      return;
    }
    this.#enter('restarting', error);
    if (this.state !== 'restarting') return;
    this.#timer = startTimer(delayMs, () =>
      this.#inBackground('restarting', () => {
        this.#restarts++;
        return this.#start();
      }),
    );
  }

  #watchIdle(connection: Connection): void {
    const seconds = connection.plan.config.idle_timeout;
    if (seconds === undefined || connection !== this.connection) return;
    if (connection.busy || this.holds > 0 || this.#opening)
      connection.lastUsedAt = performance.now();
    const leftMs = connection.lastUsedAt + seconds * 1000 - performance.now();
    if (leftMs > 0) {
      this.#timer = startTimer(leftMs, () => this.#watchIdle(connection));
      keepAlive(this.#timer, false);
      return;
    }
    this.#services.background.add(this.#queue.run(() => connection.close('was idle.')));
    this.#enter('idle');
  }

  #enter(state: ExtensionState, error?: ToolyardError): void {
    if (this.#removed) return;
    clearTimeout(this.#timer);
    if (state === 'starting') this.#startedAt = performance.now();
    if (state === 'failed') this.#budget.failed();
    if (state !== 'ready') this.connection = undefined;
    this.state = state;
    this.#error = error;
    if (this.offered && (state === 'stopped' || (state === 'failed' && !this.#hasRun)))
      this.#show(this.listing, false);
    this.#change.fire();
    this.#reports.unsettled();
    this.#services.events.emit('status', this.status());
  }

  async #closeAll(why: string): Promise<void> {
    await Promise.all([...this.#connections].map((connection) => connection.close(why)));
  }
}
