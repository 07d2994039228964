import { type CheckedEntry, checkEntry, type Entry } from '../config/entry.js';
import type { ExtensionStatus, Owner } from '../contract/index.js';
import { PublishedList } from '../lists/published-list.js';
import { loadListing } from '../lists/saved-lists.js';
import type { Services } from '../services.js';
import { askedWaitMs } from '../timing/asked-wait.js';
import { startTimer } from '../timing/timers.js';
import { sleep } from '../timing/waits.js';
import type { ToolyardError } from '../toolyard-error.js';
import { Condition } from '../waiting.js';
import type { Connection } from './connection.js';
import type { Connections } from './connections.js';
import { crashError, isFull, needsAPerson, startError } from './errors.js';
import { watchIdle } from './idle-watch.js';
import { instanceStatus } from './instance-status.js';
import type { OwnerHooks } from './owner-hooks.js';
import { RestartPolicy } from './restart-policy.js';
import { isComingUp, isConnecting, type State, shownState } from './state.js';

/** What has changed. `stale` means that the list is about to. */
export type OnChange = (what: 'state' | 'list' | 'stale') => void;

interface Context {
  readonly services: Services;
  readonly connections: Connections;
  readonly onChange: OnChange;
  /** True while a new config is being checked or tried. A start waits for the outcome. */
  isUpdating(): boolean;
  readonly hooks?: OwnerHooks;
}

/**
 * One running copy of an extension, as a state machine. `enter` is the only way to change its
 * state, and `until` the only way to wait for it. A state's work is cancelled when it is left.
 * With `per`, the one without an owner is a template: it has the config and is `idle`, but never connects.
 */
export class Instance {
  readonly key: string;
  readonly name: string;
  readonly list: PublishedList;
  readonly restartPolicy: RestartPolicy;
  /** True during a retry that only a timer asked for, until somebody else wants it too. */
  unattended = false;
  readonly #changed = new Condition();
  #state: State;
  #work = new AbortController();
  #entry: Entry | CheckedEntry;
  #startupMs: number | undefined;
  #restarts = 0;

  constructor(
    entry: Entry,
    private readonly context: Context,
    state: State = { name: 'stopped' },
  ) {
    this.#state = state;
    this.key = entry.key;
    this.name = entry.config.name;
    this.list = new PublishedList(context.services, () => {
      this.recheck();
      context.onChange('list');
    });
    this.restartPolicy = new RestartPolicy(context.services.options.restart);
    this.#entry = entry;
  }

  get state(): State {
    return this.#state;
  }

  get connection(): Connection | undefined {
    return this.#state.name === 'ready' ? this.#state.connection : undefined;
  }

  get entry(): Entry {
    return this.#entry;
  }

  get services(): Services {
    return this.context.services;
  }

  get owner(): Owner | undefined {
    return this.context.services.owner;
  }

  get hooks(): OwnerHooks | undefined {
    return this.context.hooks;
  }

  get isTemplate(): boolean {
    return !!this.#entry.config.per && !this.owner;
  }

  /** Its config, once its transport has accepted that. */
  get checkedEntry(): CheckedEntry | undefined {
    return 'parsed' in this.#entry ? this.#entry : undefined;
  }

  status(): ExtensionStatus {
    const { toolCount } = this.list;
    const counts = { toolCount, startupMs: this.#startupMs, restarts: this.#restarts };
    return instanceStatus(this.#entry, this.#state, counts);
  }

  enter(state: State): void {
    const previous = this.#state;
    if (previous.name === 'removed') return;
    if (state.name === 'failed' && !this.unattended && !this.hooks?.isPassing(state.error))
      this.restartPolicy.failed();
    this.unattended = 'unattended' in state;
    const previousWork = this.#work;
    this.#state = state;
    this.#work = new AbortController();
    this.#changed.notify();
    this.#begin(state, previous, this.#work.signal);
    previousWork.abort();
    this.context.onChange('state');
    const shownAlready = isConnecting(state) && shownState(state) === shownState(previous);
    if (!shownAlready) this.context.services.events.emit('status', this.status());
  }

  /** Resolves with the first state that passes the test, even if that has been left by then. */
  async until(test: (state: State) => boolean): Promise<State> {
    let tested = this.#state;
    await this.#changed.until(() => {
      tested = this.#state;
      return test(tested);
    });
    return tested;
  }

  /** Runs the tests of `until` again, because something else that they look at has changed. */
  recheck(): void {
    this.#changed.notify();
  }

  /** Starts it for a call or a read, if it is idle or may be tried again, and awaits the outcome. */
  async startOnDemand(): Promise<void> {
    this.unattended = false;
    do {
      const { state } = this;
      if (state.name === 'idle' && this.isTemplate) return;
      const invalid = 'error' in state && state.error?.code === 'CONFIG_INVALID';
      const retry = state.name === 'failed' && (this.checkedEntry || !invalid);
      const delayMs = retry ? this.restartPolicy.callDelayMs() : undefined;
      if (state.name === 'idle' || delayMs !== undefined) this.enter({ name: 'starting', delayMs });
    } while ((await this.until((state) => !isComingUp(state))).name === 'idle');
  }

  /** Drops its config for one that has yet to be checked. Calls in flight finish. */
  reset(entry: Entry): void {
    void this.connection?.drain();
    this.#entry = entry;
    this.list.expect();
    this.enter({ name: entry.enabled ? 'starting' : 'stopped' });
  }

  /** Forgets its list and its failures, and starts when it is next used. Calls in flight finish. */
  renew(entry: Entry): void {
    void this.connection?.drain();
    this.#entry = entry;
    this.#startupMs = undefined;
    this.restartPolicy.reset();
    // A template's pool learns of a new config by the change of state.
    if (this.#state.name !== 'idle' || !this.owner) this.enter({ name: 'idle' });
    if (this.list.listing) this.list.restore(entry, undefined);
  }

  /** Closes its connection, and starts again when it is next used. */
  rest(): void {
    const { connection } = this;
    this.enter({ name: 'idle' });
    void connection?.close('was idle.');
  }

  /** Switches to a checked config. If a connection is serving, it stays until the new one is up. */
  async switchTo(entry: CheckedEntry, signal: AbortSignal): Promise<void> {
    const saved = this.connection ? undefined : await loadListing(entry, this.context.services);
    signal.throwIfAborted();
    if (this.connection) return this.#connect(entry, signal);
    this.#entry = entry;
    this.#startupMs = undefined;
    this.restartPolicy.reset();
    this.list.restore(entry, saved);
    if (entry.enabled && !signal.aborted)
      this.enter({ name: entry.config.lazy ? 'idle' : 'starting' });
  }

  /** Begins the work of a state. `left` aborts when the state is left. */
  #begin(state: State, previous: State, left: AbortSignal): void {
    const enterAfter = (ms: number | undefined, next: State, unref: boolean): void => {
      if (ms === undefined || left.aborted) return;
      const cancel = startTimer(ms, () => this.enter(next), { unref });
      left.addEventListener('abort', cancel);
    };
    switch (state.name) {
      case 'starting':
        // Lists wait for a first start, but not again for each retry of one that failed.
        if (previous.name !== 'failed' && previous.name !== 'starting') this.list.expect();
        void this.#start(left, state.delayMs);
        break;
      case 'ready':
        this.restartPolicy.started();
        watchIdle(state.connection, left, this.context.isUpdating, () => this.rest());
        this.list.publish(state.connection);
        break;
      case 'backoff':
        enterAfter(state.delayMs, { name: 'restarting', error: state.error }, false);
        break;
      case 'restarting':
        void this.#start(left);
        break;
      case 'failed':
        // Tools that have worked stay listed, and a call to one tries again. Without any, a timer does.
        if (this.#startupMs === undefined && !isFull(state.error)) this.list.withdraw();
        // An owner may never come back, so its instance waits to be asked for.
        if (!this.list.toolCount && state.error.code !== 'CONFIG_INVALID' && !this.owner)
          enterAfter(
            this.restartPolicy.retryMs(askedWaitMs(state.error)),
            { name: 'starting', unattended: true },
            true,
          );
        break;
      case 'stopped':
      case 'removed':
        this.list.withdraw();
        break;
    }
  }

  async #start(left: AbortSignal, delayMs = 0): Promise<void> {
    const { services, isUpdating } = this.context;
    try {
      if (delayMs > 0) await sleep(delayMs, left);
      // A newer config may be about to take the place of this one.
      await this.until(() => left.aborted || !isUpdating());
      // Spawning blocks the thread, so whoever waits for the saved lists is served first.
      if (this.list.offered && this.#startupMs === undefined)
        await services.savedListReads.done().then(() => sleep(0));
      left.throwIfAborted();
      if (this.#state.name === 'restarting') this.#restarts++;
      await this.#connect(this.checkedEntry ?? (await checkEntry(this.#entry)), left);
    } catch (thrown) {
      if (left.aborted) return;
      const error = services.redactor.error(startError(thrown, this.name));
      // Nobody could enable an owner's instance again.
      if (error.code === 'CANCELLED' && !this.owner) this.enter({ name: 'stopped', cause: error });
      else if (this.#state.name === 'restarting') this.#backOffOrFail(error);
      else this.enter({ name: 'failed', error });
    }
  }

  /** Opens a connection and enters `ready`. One that was serving finishes its calls. */
  async #connect(entry: CheckedEntry, signal: AbortSignal): Promise<void> {
    const { services, connections, onChange, hooks } = this.context;
    await connections.closed(this.key, this.owner);
    signal.throwIfAborted();
    if (entry.config.per && !this.owner) return this.renew(entry);
    let began: number;
    const serving = (): boolean => connection === this.connection;
    const connection: Connection = connections.create(entry, services, {
      released: hooks?.released,
      share: hooks?.share,
      listed: () => serving() && this.list.publish(connection),
      isUnattended: () => this.unattended,
      listStale: () => serving() && onChange('stale'),
      crashed: (reason) =>
        serving() && this.#backOffOrFail(services.redactor.error(crashError(reason, this.name))),
    });
    const giveUp = (): void => void connection.close('did not start.');
    signal.addEventListener('abort', giveUp);
    try {
      if (hooks) await hooks.admit(connection);
      began = performance.now();
      await connection.open();
      connection.signal.throwIfAborted();
    } catch (thrown) {
      giveUp();
      throw thrown;
    } finally {
      signal.removeEventListener('abort', giveUp);
    }
    void this.connection?.drain();
    if (entry !== this.#entry) this.restartPolicy.reset();
    this.#entry = entry;
    this.#startupMs = Math.round(performance.now() - began);
    this.enter({ name: 'ready', connection });
  }

  #backOffOrFail(error: ToolyardError): void {
    const delayMs = needsAPerson(error.code)
      ? undefined
      : this.restartPolicy.crashed(askedWaitMs(error));
    if (delayMs === undefined) this.enter({ name: 'failed', error });
    else this.enter({ name: 'backoff', error, delayMs });
  }
}
