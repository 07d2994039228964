import { isDeepStrictEqual } from 'node:util';
import {
  type Attachment,
  type ConnectContext,
  type Extension,
  type ExtensionConfig,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import type { Rollouts } from '@toolyard/policy';
import type { PluginProblem } from '../manifest/manifest.js';
import { type PluginService, standardServices } from '../run/services.js';
import type { Catalog } from '../versions/catalog.js';
import {
  type Decisions,
  readDecisions,
  saveDecision,
  type Verdict,
} from '../versions/decisions.js';
import { noteServed } from '../versions/last-served.js';
import type { Plugin, PluginRollout } from '../versions/plugin.js';
import type { Version } from '../versions/version.js';
import { Connections, namespaceOf } from './connections.js';
import type { DependencyCalls } from './dependency-calls.js';
import { launchSettings, namespaceConfig } from './namespace-config.js';
import { Namespaces, PLUGIN_TYPE } from './namespaces.js';
import { configOf, type Section } from './section.js';
import { Trials } from './trials.js';

/** How long a namespace holds its working plugins back for a slow one. Lists wait 10 s. */
const PATIENCE_MS = 8000;

interface Parts {
  section(): Section;
  catalog: Catalog;
  calls: DependencyCalls;
  rollouts: Rollouts;
  services: Readonly<Record<string, PluginService>>;
  attachment: Attachment;
}

/** Brings what runs in line with the catalog's plan, a step further each time something happens. */
export class Reconciler {
  readonly connections: Connections;
  readonly trials: Trials;
  readonly rules: Map<string, PluginRollout>;
  lazy = false;
  readonly #namespaces: Namespaces;
  readonly #services: ReadonlyMap<string, PluginService>;
  readonly #watchers = new Set<() => void>();
  readonly #errands = new Set<Promise<void>>();
  readonly #noted = new WeakSet<Version>();
  #decisions: Decisions | undefined;
  #storeProblem: PluginProblem | undefined;
  /** The namespaces in which something is still to be loaded. */
  #loading = new Set<string>();
  #warned = new Set<string>();
  #reloads = 0;
  #scheduled = false;
  #closed = false;

  constructor(private readonly parts: Parts) {
    const { section, catalog, calls, attachment } = parts;
    const { manager, store } = attachment;
    const changed = () => this.#schedule();
    this.rules = new Map(Object.entries(section().rollouts));
    this.#services = new Map(Object.entries({ ...standardServices(store), ...parts.services }));
    this.#namespaces = new Namespaces(manager, changed);
    this.trials = new Trials(parts.rollouts, (...decision) =>
      this.#background(this.decide(...decision)),
    );
    this.connections = new Connections({
      section,
      catalog,
      changed,
      rangeOf: (args) => calls.rangeOf(args),
      supplies: {
        services: this.#services,
        callPlugin: (...request) => calls.call(...request),
        redact: (value, wordsOf) => manager.redact(value, { wordsOf }),
      },
    });
    attachment.defer(manager.on('status', ({ type }) => type === PLUGIN_TYPE && changed()));
  }

  problems(): PluginProblem[] {
    return [...this.parts.catalog.problems(), ...(this.#storeProblem ? [this.#storeProblem] : [])];
  }

  /** Reads the saved promotions, and gives what has failed another chance when it is due. */
  async refresh(retryAll: boolean): Promise<void> {
    try {
      this.#decisions = await readDecisions(this.parts.attachment.store);
      this.#storeProblem = undefined;
    } catch (error) {
      this.#decisions ??= {};
      this.#storeProblem = { message: `Promotions cannot be read: ${messageOf(error)}` };
    }
    this.#namespaces.refusals.clear();
    this.#forgive((version) => retryAll || version.retry.at <= performance.now());
    this.settle();
  }

  async decide(name: string, version: string, verdict: Verdict | undefined): Promise<void> {
    this.#decisions = await saveDecision(this.parts.attachment.store, name, version, verdict);
    this.settle();
  }

  /** Follows a reload. Namespaces whose processes it does not concern keep them. */
  sectionChanged(before: Section): void {
    const section = this.parts.section();
    for (const name of Object.keys({ ...before.rollouts, ...section.rollouts })) {
      const rule = section.rollouts[name];
      if (!rule) this.rules.delete(name);
      else if (!isDeepStrictEqual(rule, before.rollouts[name])) this.rules.set(name, rule);
    }
    this.#reloads++;
    for (const name of this.parts.catalog.namespaces) {
      const wasOff = before.disabled.includes(name);
      if (wasOff !== section.disabled.includes(name)) {
        this.#namespaces.renew(this.#configOf(name), wasOff);
      } else if (!isDeepStrictEqual(launchSettings(name, before), launchSettings(name, section))) {
        // The values stay out of the config, so the count is what tells the manager of the change.
        this.#namespaces.renew({ ...this.#configOf(name), reload: this.#reloads });
      } else if (!this.connections.live.has(name)) {
        // Its saved list may say that a plugin is for other tenants.
        this.#namespaces.renew(this.#configOf(name));
      }
    }
  }

  async connect(name: string, context: ConnectContext): Promise<Extension> {
    if (this.#namespaces.connecting(name))
      this.#forgive((version) => namespaceOf(version) === name);
    const extension = this.connections.open(name, context);
    const since = performance.now();
    const patience = setInterval(() => this.#schedule(), PATIENCE_MS / 8);
    this.settle();
    await this.#until(() => {
      const tired = !extension.empty && performance.now() - since >= PATIENCE_MS;
      return !this.#loading.has(name) || tired || context.signal.aborted;
    });
    clearInterval(patience);
    // Failing would leave the old connection serving with settings that the config no longer has.
    if (!extension.empty || this.connections.predecessorOf(extension)) return extension;
    void extension.close();
    const reasons = [...this.parts.catalog.outagesOf(name).values()];
    throw new ToolyardError(
      'START_FAILED',
      reasons.join(' ') || `The namespace ${name} has no plugins.`,
    );
  }

  /** Resolves when nothing is left to load, add or remove. */
  settled(): Promise<void> {
    this.settle();
    return this.#until(
      () => !this.#scheduled && this.#loading.size === 0 && !this.#namespaces.busy,
    );
  }

  settle(): void {
    if (this.#closed) return;
    const { catalog } = this.parts;
    const decisions = { ...this.#decisions };
    for (const [name, version] of Object.entries(this.parts.section().promoted)) {
      decisions[name] = { ...decisions[name], [version]: 'promoted' };
    }
    const dropped = catalog.plan({
      decisions,
      rollouts: this.rules,
      lacks: (version) => this.#lacks(version),
    });
    const names = catalog.namespaces;
    for (const [name, extension] of this.connections.live) {
      extension.show(catalog.pluginsOf(name), catalog.outagesOf(name));
    }
    if (dropped.length > 0) this.connections.retire(dropped);
    this.#namespaces.keep(names, (name) => this.#configOf(name));
    // Until the promotions have been read, neither the plan nor its problems are final.
    this.#loading = this.#decisions ? this.#advance() : names;
    if (this.#decisions) this.#warn();
    for (const plugin of catalog.plugins.values()) this.#note(plugin);
    this.#background(this.trials.follow(catalog.plugins, this.rules));
    for (const watcher of this.#watchers) watcher();
  }

  /** Resolves when what is being saved has been. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const watcher of this.#watchers) watcher();
    await Promise.all(this.#errands);
  }

  #configOf(name: string): ExtensionConfig {
    const { catalog, section } = this.parts;
    return { ...namespaceConfig(name, catalog.versions, section()), lazy: this.lazy };
  }

  /** Loads what is needed and has its dependencies loaded. Gives the namespaces that have more to do. */
  #advance(): Set<string> {
    const { catalog } = this.parts;
    const loading = new Set<string>();
    const isSettled = (version: Version, isDependency: boolean): boolean => {
      const namespace = namespaceOf(version);
      if (version.progress === 'loaded') return true;
      if (!this.connections.live.has(namespace) && !this.#namespaces.wake(namespace, isDependency))
        return true;
      loading.add(namespace);
      const ready = [...version.dependencies.values()].map((dependency) =>
        isSettled(dependency, true),
      );
      if (ready.every(Boolean)) this.connections.load(version);
      return false;
    };
    for (const plugin of catalog.plugins.values()) {
      for (const version of catalog.neededBy(plugin)) isSettled(version, false);
    }
    return loading;
  }

  #lacks(version: Version): string | undefined {
    const { name, requires } = version.manifest;
    const connection = this.connections.live.get(namespaceOf(version));
    const values = configOf(this.connections.sectionOf(connection), name);
    const key = requires.config.find((one) => !Object.hasOwn(values, one));
    if (key) return `the config value ${key} is missing. Set plugins.config.${name}.${key}`;
    const service = requires.services.find((one) => !this.#services.has(one));
    if (service)
      return `the host has no service ${service} (it has ${[...this.#services.keys()].join(', ')})`;
    const clash = this.parts.catalog.plugins.get(name)?.clashOf(version);
    return clash ?? this.#namespaces.refusals.get(namespaceOf(version));
  }

  #note(plugin: Plugin): void {
    const { serving } = plugin;
    if (!serving?.served || this.#noted.has(serving)) return;
    this.#noted.add(serving);
    const { store, warn } = this.parts.attachment;
    // Where the lower version is known here, the withholding has dealt with it.
    const alone = !plugin.versioned && !plugin.isPromoted(serving);
    this.#background(
      noteServed(store, serving.manifest).then((warning) => {
        if (warning && alone) warn(warning, plugin.namespace);
      }),
    );
  }

  #forgive(test: (version: Version) => boolean): void {
    for (const version of this.parts.catalog.versions)
      if (test(version)) version.failure = undefined;
  }

  #warn(): void {
    const messages = new Set(this.problems().map(({ message }) => message));
    const earlier = this.#warned;
    // A failure that is being tried again has not gone yet, and is no news if it comes back.
    this.#warned = this.#loading.size > 0 ? new Set([...earlier, ...messages]) : messages;
    for (const message of messages) if (!earlier.has(message)) this.parts.attachment.warn(message);
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.settle();
    });
  }

  #until(isDone: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const watcher = () => {
        if (!this.#closed && !isDone()) return;
        this.#watchers.delete(watcher);
        resolve();
      };
      this.#watchers.add(watcher);
      watcher();
    });
  }

  #background(work: Promise<void>): void {
    const errand = work
      .catch((error) =>
        this.parts.attachment.warn(
          `The state of the plugins could not be saved: ${messageOf(error)}`,
        ),
      )
      .finally(() => this.#errands.delete(errand));
    this.#errands.add(errand);
  }
}
