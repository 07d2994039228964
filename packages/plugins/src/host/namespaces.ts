import {
  type ExtensionConfig,
  type ExtensionManager,
  extensionKey,
  messageOf,
  ToolyardError,
} from '@toolyard/core';

/** The `type` of the extensions that stand for namespaces. */
export const PLUGIN_TYPE = 'plugin';

/** Keeps one extension in the manager for each namespace. */
export class Namespaces {
  /** Why the manager does not run a namespace, where no plugin is to blame. */
  readonly refusals = new Map<string, string>();
  readonly #added = new Set<string>();
  /** Starts that were asked for here, and whether each has reached the transport. */
  readonly #asked = new Map<string, { connected: boolean }>();
  readonly #errands = new Set<Promise<unknown>>();

  constructor(
    private readonly manager: ExtensionManager,
    private readonly changed: () => void,
  ) {}

  /** Adds and removes extensions until there is one for each of these names. */
  keep(names: ReadonlySet<string>, configOf: (name: string) => ExtensionConfig): void {
    for (const name of this.#added) {
      if (names.has(name)) continue;
      this.#added.delete(name);
      if (this.#statusOf(name)?.type !== PLUGIN_TYPE) continue;
      this.#track(this.manager.removeExtension(name, { drain: true }));
    }
    for (const name of names) {
      if (this.#added.has(name) || this.refusals.has(name)) continue;
      const holder = this.#statusOf(name);
      if (holder && holder.type !== PLUGIN_TYPE) {
        this.refusals.set(
          name,
          `its namespace is taken by the extension "${holder.name}". Rename one of them`,
        );
        this.changed();
      } else {
        this.#added.add(name);
        this.#ask(name, () => this.manager.addExtension(configOf(name)));
      }
    }
  }

  /**
   * Gives a namespace another config. If it runs, it goes on serving until the new one is ready. If
   * it is switched off, it stays so unless `switchesOn` is true.
   */
  renew(config: ExtensionConfig, switchesOn = false): void {
    const status = this.#statusOf(config.name);
    if (status?.type !== PLUGIN_TYPE) return;
    const renewed =
      status.state === 'stopped' && !switchesOn ? { ...config, enabled: false } : config;
    // The manager reports a failure, as a warning or in the namespace's status.
    if (status.state === 'ready') this.#track(this.manager.addExtensions([renewed]));
    else this.#ask(config.name, () => this.manager.addExtension(renewed));
  }

  /** Starts a namespace that has failed or, with `evenIdle`, is idle. False if it will not start. */
  wake(name: string, evenIdle: boolean): boolean {
    const status = this.#statusOf(name);
    if (status?.type !== PLUGIN_TYPE || status.state === 'stopped') return false;
    if (status.state === 'idle' && !evenIdle) return false;
    if ((status.state === 'failed' || status.state === 'idle') && !this.#asked.has(name)) {
      this.#ask(name, () => this.manager.enableExtension(name));
    }
    return true;
  }

  /** Notes that a namespace is connecting. True when somebody else asked for that. */
  connecting(name: string): boolean {
    const asked = this.#asked.get(name);
    if (asked) asked.connected = true;
    return !asked;
  }

  get busy(): boolean {
    return this.#errands.size > 0;
  }

  #ask(name: string, start: () => Promise<void>): void {
    const asked = { connected: false };
    this.#asked.set(name, asked);
    const starting = start().catch((error) => {
      // After connecting, the failure is that of its plugins, which each report their own.
      const givenUp = error instanceof ToolyardError && error.code === 'CANCELLED';
      if (!asked.connected && !givenUp) this.refusals.set(name, messageOf(error));
    });
    this.#track(
      starting.then(() => void (this.#asked.get(name) === asked && this.#asked.delete(name))),
    );
  }

  #track(work: Promise<unknown>): void {
    const errand = work.finally(() => {
      this.#errands.delete(errand);
      this.changed();
    });
    this.#errands.add(errand);
  }

  #statusOf(name: string) {
    return this.manager.status().find((status) => extensionKey(status.name) === extensionKey(name));
  }
}
