import { reuseUnchanged } from '../catalog/listing.js';
import { loadListing, saveListing } from '../catalog/saved-lists.js';
import { type Entry, type Plan, planEntry } from '../config/entry.js';
import type { ExtensionState } from '../contract/events.js';
import { messageOf, ToolyardError } from '../toolyard-error.js';
import { SerialQueue, startTimer, type Timer } from '../waiting.js';
import { Connection } from './connection.js';
import { watchIdle } from './idle-watch.js';
import { RestartBudget } from './restart-budget.js';
import { Standing } from './standing.js';
import { needsAPerson, startError } from './start-error.js';

/** Keeps one extension in the state that its config asks for, one operation at a time. */
export class Supervisor extends Standing {
  /** Subscriptions and the like, which keep it from stopping when idle. */
  holds = 0;
  readonly #queue = new SerialQueue();
  /** Every connection that is opening, serving or draining. */
  readonly #connections = new Set<Connection>();
  readonly #budget = new RestartBudget(this.services.options.restart);
  #restartTimer: Timer | undefined;
  #opening: Connection | undefined;
  #disablesPending = 0;

  /** Holds back the next operations until `end` has come, such as that of an earlier process. */
  after(end: () => Promise<void>): void {
    this.services.background.add(this.#queue.run(end));
  }

  /** Takes a config, new or not. Resolves when the extension can be used. */
  async apply(entry: Entry): Promise<void> {
    const changed = entry.fingerprint !== this.entry.fingerprint;
    if (changed && this.down) this.beginListWait();
    const due = changed ? this.down : this.state === 'failed';
    if (due && entry.config.enabled) this.enter('starting');
    await this.#operate(async () => {
      const same = entry.fingerprint === this.plan?.fingerprint;
      if (!same || (await this.connection?.variables.haveChanged())) await this.#adopt(entry);
      else if (this.state === 'starting' || this.state === 'failed') await this.#start();
    });
    if (this.state === 'restarting') await this.#comesBack();
  }

  enable(): Promise<void> {
    if (this.down) this.enter('starting');
    return this.#operate(async () => {
      if (this.state !== 'ready') await this.#start();
    });
  }

  disable(): Promise<void> {
    this.#disablesPending++;
    void this.#opening?.close('was disabled before it had started.');
    return this.#operate(async () => {
      this.#disablesPending--;
      this.enter('stopped');
      await this.#closeAll('was disabled.');
    });
  }

  restart(): Promise<void> {
    return this.#operate(async () => {
      const old = this.connection;
      this.restarts++;
      this.#budget.reset();
      this.enter('restarting');
      await old?.close('was restarted.');
      await this.#start();
    });
  }

  /** Resolves when nothing of it is left. A later call without `drain` cuts a drain short. */
  async remove(drain: boolean): Promise<void> {
    this.enter('stopped');
    this.removed = true;
    void this.#opening?.close('was removed before it had started.');
    if (drain) await Promise.all([...this.#connections].map((connection) => connection.drain()));
    await this.#closeAll('was removed.');
  }

  protected override startOnDemand(): void {
    const revivable = this.state === 'failed' && this.plan && this.#budget.mayRevive;
    if (this.state !== 'idle' && !revivable) return;
    const { pauseMs } = this.#budget;
    this.enter('starting');
    if (pauseMs <= 0) this.#startIfStill('starting');
    else if (!this.down)
      this.#restartTimer = startTimer(pauseMs, () => this.#startIfStill('starting'));
  }

  protected override enter(state: ExtensionState, error?: ToolyardError): void {
    clearTimeout(this.#restartTimer);
    if (state === 'failed') this.#budget.failed();
    super.enter(state, error);
  }

  async #comesBack(): Promise<void> {
    await this.wake();
    if (this.down) throw this.error ?? this.#unwanted();
  }

  #operate(operation: () => Promise<void>): Promise<void> {
    return this.#queue.run(() => {
      if (this.removed) throw this.#unwanted();
      return operation();
    });
  }

  /** Nobody awaits this start: how it ends shows in the status. */
  #startIfStill(state: ExtensionState): void {
    const starting = this.#operate(async () => {
      if (this.state !== state) return;
      if (state === 'restarting') this.restarts++;
      await this.#start();
    });
    this.services.background.add(starting);
  }

  #unwanted(): ToolyardError {
    const message = `Extension "${this.name}" was ${this.removed ? 'removed' : 'disabled'} before it had started.`;
    return new ToolyardError('CANCELLED', message, { extension: this.name });
  }

  async #adopt(entry: Entry): Promise<void> {
    const old = this.connection;
    const enabled = entry.config.enabled === true;
    if (old && enabled) return this.#replace(entry);
    if (!enabled) {
      this.entry = entry;
      this.plan = undefined;
      this.enter('stopped');
      void old?.drain();
    }
    const plan = await this.#planOrFail(entry);
    const saved = await loadListing(plan, this.services);
    if (this.removed) throw this.#unwanted();
    this.entry = plan;
    this.plan = plan;
    this.startupMs = undefined;
    this.#budget.reset();
    this.show(saved ?? (enabled ? undefined : this.listing), enabled);
    if (!enabled) return;
    if (plan.config.lazy) return this.enter('idle');
    if (this.state !== 'starting') this.enter('starting');
    // Spawning blocks the thread, so whoever waits for the saved lists is served first.
    if (saved)
      await this.services.savedReads.done().then(() => new Promise((go) => setTimeout(go)));
    await this.#start();
  }

  async #planOrFail(entry: Entry): Promise<Plan> {
    try {
      return await planEntry(entry);
    } catch (thrown) {
      const error = this.#explain(thrown);
      // With no earlier plan to go back to, nothing else would end a restart.
      const stuck = this.state === 'restarting' && !this.plan;
      if (this.state === 'starting' || stuck) this.enter('failed', error);
      throw error;
    }
  }

  async #replace(entry: Entry): Promise<void> {
    try {
      await this.#connect(await planEntry(entry), true);
    } catch (thrown) {
      const error = this.#explain(thrown);
      if (error.code === 'CANCELLED') throw error;
      this.services.events.warn(
        `Extension "${this.name}" keeps its previous config: ${error.message}`,
        this.name,
      );
      throw error;
    }
  }

  async #start(): Promise<void> {
    if (this.state !== 'starting' && this.state !== 'restarting') this.enter('starting');
    await this.#connect(this.plan ?? (await this.#planOrFail(this.entry)), false);
  }

  async #connect(plan: Plan, replacing: boolean): Promise<void> {
    if (this.removed || this.#disablesPending > 0) throw this.#unwanted();
    const began = performance.now();
    const serving = (): boolean => connection === this.connection;
    const connection: Connection = new Connection(plan, this.services, {
      listed: () => serving() && this.#publish(connection, false),
      invalidated: () => serving() && this.reports.toolsInvalidated(),
      died: (reason) => serving() && this.#crashed(connection, reason),
      gone: () => void this.#connections.delete(connection),
    });
    this.#connections.add(connection);
    this.#opening = connection;
    const opening = connection.open();
    this.services.openings.add(opening);
    try {
      await opening;
      connection.signal.throwIfAborted();
      if (this.removed) throw this.#unwanted();
    } catch (thrown) {
      const error = this.#explain(thrown);
      if (!replacing) this.#startFailed(error);
      await connection.close('failed to start.');
      throw error;
    } finally {
      this.#opening = undefined;
    }
    this.startupMs = Math.round(performance.now() - began);
    this.#serve(connection, replacing);
  }

  #serve(connection: Connection, replacing: boolean): void {
    void this.connection?.drain();
    if (replacing) this.#budget.reset();
    this.#budget.started();
    this.entry = connection.plan;
    this.plan = connection.plan;
    this.connection = connection;
    this.state = 'ready';
    this.#publish(connection, replacing);
    this.enter('ready');
    const held = (): boolean => this.holds > 0 || this.#opening !== undefined;
    watchIdle(connection, held, () => {
      if (connection !== this.connection) return;
      this.after(() => connection.close('was idle.'));
      this.enter('idle');
    });
  }

  #publish({ listing, plan }: Connection, replacing: boolean): void {
    if (!listing) return;
    const next = reuseUnchanged(this.listing, listing);
    const changed = replacing || next !== this.listing;
    if (changed) this.services.background.add(saveListing(plan, next, this.services));
    if (changed || !this.offered) this.show(next, true);
  }

  #crashed(connection: Connection, reason: Error): void {
    const code =
      reason instanceof ToolyardError && needsAPerson(reason.code) ? reason.code : 'UNAVAILABLE';
    const error = new ToolyardError(code, messageOf(reason), {
      extension: this.name,
      cause: reason,
    });
    // What it left running may hold a port or a lock that the next one needs.
    this.after(() => connection.gone);
    this.#restartOrFail(this.services.redactor.error(error));
  }

  #startFailed(error: ToolyardError): void {
    if (error.code === 'CANCELLED') this.enter('stopped');
    else if (this.state === 'restarting') this.#restartOrFail(error);
    else this.enter('failed', error);
  }

  #restartOrFail(error: ToolyardError): void {
    const delayMs = needsAPerson(error.code) ? undefined : this.#budget.nextDelayMs();
    this.enter(delayMs === undefined ? 'failed' : 'restarting', error);
    if (delayMs === undefined || this.state !== 'restarting') return;
    this.#restartTimer = startTimer(delayMs, () => this.#startIfStill('restarting'));
  }

  #explain(thrown: unknown): ToolyardError {
    return this.services.redactor.error(startError(thrown, this.name));
  }

  async #closeAll(why: string): Promise<void> {
    await Promise.all([...this.#connections].map((connection) => connection.close(why)));
  }
}
