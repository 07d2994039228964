import type { LogEntry, ManagerEvents, ManagerOptions, Metric, Owner } from './contract/index.js';
import type { Redactor } from './secrets/redactor.js';
import { messageOf } from './toolyard-error.js';

type Listener<Name extends keyof ManagerEvents> = (event: ManagerEvents[Name]) => void;
type Listeners = { [Name in keyof ManagerEvents]: readonly Listener<Name>[] };

/** Delivers the manager's events. A listener that fails harms nobody else. */
export class EventHub {
  #queue: (() => void)[] = [];
  readonly #listeners: Listeners = {
    status: [],
    tools: [],
    call: [],
    log: [],
    metric: [],
    warning: [],
    resources: [],
    prompts: [],
    wire: [],
  };

  constructor(
    private readonly redactor: Redactor,
    private readonly options: ManagerOptions,
    private readonly outer?: { hub: EventHub; owner: Owner | undefined },
  ) {}

  /** A way to these listeners for one instance or call, which masks its secrets and names its owner. */
  inner(redactor: Redactor, owner = this.outer?.owner): EventHub {
    return new EventHub(redactor, this.options, { hub: this.outer?.hub ?? this, owner });
  }

  on<Name extends keyof ManagerEvents>(name: Name, listener: Listener<Name>): () => void {
    if (!Object.hasOwn(this.#listeners, name)) {
      const names = Object.keys(this.#listeners).join(', ');
      throw new TypeError(`There is no event "${name}". The events are: ${names}.`);
    }
    // Lists are replaced, not changed, so that a listener may unsubscribe while being called.
    const all: { [Key in Name]: readonly Listener<Key>[] } = this.#listeners;
    const entry: Listener<Name> = (event) => listener(event);
    all[name] = [...all[name], entry];
    return () => {
      all[name] = all[name].filter((other) => other !== entry);
    };
  }

  hasListeners(name: keyof ManagerEvents): boolean {
    return (this.outer?.hub ?? this).#listeners[name].length > 0;
  }

  emit<Name extends keyof ManagerEvents>(name: Name, event: ManagerEvents[Name]): void {
    if (this.outer) {
      const { hub, owner } = this.outer;
      // A series for each caller would have no bound.
      hub.emit(name, owner && name !== 'metric' ? { ...event, owner } : event);
      return;
    }
    const deliverToAll = (): void => {
      for (const listener of this.#listeners[name]) this.deliver(name, listener, event);
    };
    // An event that a listener causes waits its turn, so that every listener hears the same order.
    if (this.#queue.push(deliverToAll) > 1) return;
    for (const next of this.#queue) next();
    this.#queue = [];
  }

  /** Calls a function of the host's, and turns its failure into a warning. */
  deliver<Value>(name: string, listener: (value: Value) => unknown, value: Value): void {
    try {
      const outcome = listener(value);
      if (outcome instanceof Promise) outcome.catch((error) => this.#listenerFailed(name, error));
    } catch (error) {
      this.#listenerFailed(name, error);
    }
  }

  /** `lastResort` gets a warning that the host has no way to hear. */
  warn(message: string, extension?: string, lastResort?: Listener<'warning'>): void {
    const masked = this.redactor.of(extension).text(message);
    const warning = { message: masked, ...(extension && { extension }) };
    const { onUnheardWarning = lastResort } = this.options;
    if (this.hasListeners('warning')) this.emit('warning', warning);
    else if (onUnheardWarning) this.deliver('warning', onUnheardWarning, warning);
  }

  log(entry: LogEntry, extension: string, callId?: string): void {
    if (!this.hasListeners('log')) return;
    this.emit('log', {
      ...this.redactor.of(extension).report(entry),
      extension,
      ...(callId && { callId }),
    });
  }

  metric(metric: Metric, extension?: string): void {
    if (!this.hasListeners('metric')) return;
    this.emit('metric', {
      ...this.redactor.of(extension).report(metric),
      ...(extension && { extension }),
    });
  }

  #listenerFailed(name: string, error: unknown): void {
    const message = `A listener for "${name}" failed: ${messageOf(error)}`;
    // Another warning would only reach the listener that has just failed.
    if (name === 'warning') console.error(this.redactor.text(message));
    else this.warn(message);
  }
}
