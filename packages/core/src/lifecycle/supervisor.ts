import { checkEntry, type Entry, sameEntry } from '../config/entry.js';
import type { Services } from '../services.js';
import { ConfigUpdates } from './config-updates.js';
import type { Connections } from './connections.js';
import { startError, stoppedError } from './errors.js';
import { Instance, type OnChange } from './instance.js';
import { Pool } from './pool.js';
import { isComingUp, isConnecting, isDown, type State } from './state.js';

/** What a supervisor tells the registry. */
export interface Reports {
  changed: OnChange;
  /** It has got a pool, or lost one. */
  poolChanged(): void;
  /** Notes a change of an owned instance's list, and gives the new `toolsVersion`. */
  nextVersion(): number;
}

/** Carries out what the host asks of one extension: each command enters a state, then awaits the outcome. */
export class Supervisor {
  /** The instance that all callers share or, with `per`, the template of theirs. */
  readonly instance: Instance;
  /** Set while it has `per`, and is neither disabled nor invalid. */
  pool: Pool | undefined;
  readonly #updates = new ConfigUpdates(() => this.instance.recheck());
  readonly #warned = new Set<string>();

  constructor(
    entry: Entry,
    private readonly services: Services,
    private readonly connections: Connections,
    private readonly reports: Reports,
  ) {
    const onChange: OnChange = (what) => {
      if (what === 'state') this.#updatePool();
      reports.changed(what);
    };
    const isUpdating = (): boolean => this.#updates.pending !== undefined;
    this.instance = new Instance(entry, { services, connections, onChange, isUpdating });
  }

  /** The config that it has, or is switching to. */
  get entry(): Entry {
    return this.#updates.pending ?? this.instance.entry;
  }

  /** Takes a config, new or not, and resolves when it can be used. `force` gives up the old one at once. */
  async configure(entry: Entry, force = false): Promise<void> {
    this.instance.unattended = false;
    const updating = this.#updates.run(entry, (signal) => this.#update(entry, force, signal));
    // Either the config says so, or it has not changed and the host disabled the extension.
    const leftDisabled = this.instance.state.name === 'stopped';
    await updating.catch((error) => this.#throwWhenClosed(error));
    if (!leftDisabled) await this.#outcome(isComingUp);
  }

  async enable(): Promise<void> {
    const { instance } = this;
    instance.unattended = false;
    do {
      const { state } = instance;
      if (state.name === 'backoff') instance.enter({ name: 'restarting', error: state.error });
      else if (state.name === 'idle' || isDown(state)) instance.enter({ name: 'starting' });
    } while ((await this.#outcome(isConnecting)).name === 'idle' && !instance.isTemplate);
  }

  async disable(): Promise<void> {
    const { instance, entry } = this;
    this.#updates.cancel(stoppedError('disabled', instance.name));
    // A config that was still being tried is the one to enable later.
    if (sameEntry(entry, instance.entry)) instance.enter({ name: 'stopped' });
    else instance.reset({ ...entry, enabled: false });
    await this.connections.close('was disabled.', instance.key);
  }

  async restart(): Promise<void> {
    const { instance } = this;
    const { connection } = instance;
    instance.restartPolicy.reset();
    const closing = this.pool && this.connections.close('was restarted.', instance.key);
    for (const owned of this.pool?.all ?? []) owned.renew();
    instance.enter({ name: 'restarting' });
    void connection?.close('was restarted.');
    await this.#outcome(isConnecting);
    await closing;
  }

  /** Its connections are left for the caller to drain or close. */
  remove(): void {
    this.#updates.cancel(stoppedError('removed', this.instance.name));
    this.instance.enter({ name: 'removed' });
  }

  /** Checks a config and switches to it. What is running goes on until the new config is accepted. */
  async #update(entry: Entry, force: boolean, signal: AbortSignal): Promise<void> {
    const { instance } = this;
    const { name, key, state, checkedEntry } = instance;
    if (sameEntry(entry, checkedEntry)) {
      if (state.name === 'failed') instance.enter({ name: 'starting' });
      if (this.pool) return this.pool.recheck();
      if (!(await this.connections.newestOpen(key)?.variables.haveChanged())) return;
    } else if (force || !entry.enabled || !checkedEntry) {
      instance.reset(entry);
    } else if (isDown(state)) {
      instance.list.expect();
      instance.enter({ name: 'starting' });
    }
    try {
      await instance.switchTo(
        await checkEntry(entry, (message) => this.#warnOnce(message)),
        signal,
      );
    } catch (thrown) {
      signal.throwIfAborted();
      const { events, redactor } = this.services;
      const error = redactor.error(startError(thrown, name));
      if (instance.connection || (instance.checkedEntry && !isDown(state)))
        events.warn(`Extension "${name}" keeps its previous config: ${error.message}`, name);
      else if (!isDown(instance.state)) instance.enter({ name: 'failed', error });
      throw error;
    }
  }

  #updatePool(): void {
    const { services, connections, pool, reports } = this;
    const { entry, state } = this.instance;
    const per = isDown(state) ? undefined : entry.config.per;
    if (per === pool?.per) {
      pool?.follow(entry);
      return;
    }
    const { nextVersion } = reports;
    this.pool = per && new Pool(per, entry, { services, connections, nextVersion });
    reports.poolChanged();
    for (const owned of pool?.all ?? []) pool?.remove(owned);
  }

  /** A restriction that is ignored must not go unseen, so this is printed if nobody listens. */
  #warnOnce(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.services.events.warn(message, this.instance.name, ({ message }) => console.warn(message));
  }

  /** Waits while `pending`, and rejects unless the extension can then be used. */
  async #outcome(pending: (state: State) => boolean): Promise<State> {
    const state = await this.instance.until((state) => !pending(state));
    if (state.name === 'ready' || state.name === 'idle') return state;
    const cause = 'error' in state ? state.error : 'cause' in state && state.cause;
    const how = state.name === 'removed' ? 'removed' : 'disabled';
    return this.#throwWhenClosed(cause || stoppedError(how, this.instance.name));
  }

  /** Whoever hears that a start failed can rely on its process being gone. */
  async #throwWhenClosed(error: unknown): Promise<never> {
    await this.connections.closed(this.instance.key);
    throw error;
  }
}
