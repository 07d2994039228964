import { resolve } from 'node:path';
import type { ScriptLimits } from '@toolyard/code-mode';
import type { Config } from '@toolyard/config';
import {
  type AddOutcome,
  ExtensionManager,
  type ManagerParts,
  messageOf,
  type SecretStore,
  type Store,
  type ToolFacade,
  type UseOptions,
} from '@toolyard/core';
import type { AccessControl } from '@toolyard/guard-access';
import type { PluginHost } from '@toolyard/plugins';
import type { Rollouts } from '@toolyard/policy';
import type { ToolSearch } from '@toolyard/search';
import type { Follower } from './follower.js';
import { followingSearch } from './following-search.js';
import { type ExtensionLock, LockedEntries } from './locking/locked-entries.js';
import { LoopGuard } from './loops/loop-guard.js';
import { BuiltSections } from './sections/built-sections.js';
import { fixedChanges } from './sections/fixed-changes.js';
import { lockFilesBeside } from './sections/lock-inputs.js';
import type { Context, HostOptions } from './sections/table.js';
import type { Toolyard } from './toolyard.js';
import { anchoredFor, filesOf, readNextConfig, withOwnSse } from './wiring/config-source.js';
import { entriesOf, warningsOf } from './wiring/entries.js';
import { combineParts, defaultParts, renewDefaults } from './wiring/parts.js';
import { protectedPaths } from './wiring/protected-paths.js';
import { unsharedSecrets } from './wiring/unshared-secrets.js';
import { watchFiles } from './wiring/watch-files.js';

/** A config, and what was built from its sections. */
interface Setup {
  config: Config;
  sections: BuiltSections;
  locks: LockedEntries;
}

/** Applies a config to a manager, at first and at each reload. */
export class ConfiguredManager extends ExtensionManager implements Toolyard {
  readonly #context: Context;
  readonly #firstConfig: Config;
  readonly #followers: Follower[] = [];
  readonly #searches = new Map<boolean | undefined, ToolSearch>();
  readonly #stopWatching: (() => void) | undefined;
  #options: HostOptions;
  #defaults: ManagerParts;
  #setup: Setup;
  /** Where the running config came from, which a reload may have changed. */
  #source: HostOptions['config'];
  /** The three places in the chain: what the host adds by `use` goes before the middle one. */
  #first = super.use({});
  readonly #middle = super.use({});
  #last = super.use({});
  /** Settles when the reloads that have been asked for are done. */
  #queue: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;
  readonly #protectedPaths = (folder: string, forSandbox?: boolean): Promise<string[]> =>
    protectedPaths(this.config, this.#options, this.#source, this.plugins, folder, forSandbox);

  /** `asRead` is the signature of the files to watch, from before `first` was read. */
  constructor(
    options: HostOptions,
    context: Context & { secrets: SecretStore },
    first: Setup,
    asRead: string,
  ) {
    // The host's parts are used together with the config's, each in its place.
    const { transports, guards, middleware, launchers, container, sandbox, model, ...settings } =
      options;
    super({
      ...settings,
      store: first.sections.get('store')?.store ?? context.store,
      secrets: context.secrets,
      callerSecrets: options.callerSecrets ?? first.sections.get('store')?.callerSecrets,
      onUnheardWarning:
        options.onUnheardWarning ??
        (({ message }) => process.emitWarning(message, 'ToolyardWarning')),
    });
    for (const key of first.sections.get('store')?.conceal ?? []) this.conceal(key);
    this.#options = options;
    this.#context = context;
    const { config, watch } = options;
    const files = filesOf(options).map((file) => resolve(file));
    this.#defaults = (options.loops ?? new LoopGuard(files.at(-1))).around(
      defaultParts(options, this.#protectedPaths, {
        searchPaths: () => this.#setup.sections.require('search_paths').searchPaths,
        configFiles: () => [
          ...files,
          ...filesOf({ ...options, config: this.#source }).map((file) => resolve(file)),
        ],
      }),
    );
    this.#source = config;
    this.#firstConfig = first.config;
    this.#setup = first;
    this.#useParts(first.sections, options);
    void this.#commit(first, undefined, []);
    if (watch && files.length > 0) {
      this.#stopWatching = watchFiles([...files, ...lockFilesBeside(files)], asRead, () => {
        this.reload().catch((error) =>
          this.warn(`The config was not applied, and what is running stays: ${messageOf(error)}`),
        );
      });
    }
    // By then the host has had its turn to listen.
    setImmediate(() => {
      this.#warnOfProblems();
      this.checkSecretKey().catch((error) => {
        // An outage is reported by whatever then needs the store.
        if (error.code !== 'UNAVAILABLE') this.warn(messageOf(error));
      });
    });
  }

  get config(): Config {
    return this.#setup.config;
  }

  /** Whether `close` has been called. */
  get isClosed(): boolean {
    return this.#closing !== undefined;
  }

  get rollouts(): Rollouts {
    return this.#setup.sections.require('policy').rollouts;
  }

  get plugins(): PluginHost | undefined {
    return this.#setup.sections.get('plugins')?.host;
  }

  get access(): AccessControl | undefined {
    return this.#setup.sections.get('guards.access')?.access;
  }

  /** How the `shaping` section shows tools, if the config has one. */
  get facade(): ToolFacade | undefined {
    return this.#setup.sections.get('shaping')?.middleware[0]?.facade;
  }

  /** Those of the `code_mode` section, if the config has one. */
  get scriptLimits(): ScriptLimits | undefined {
    return this.#setup.sections.get('code_mode')?.limits;
  }

  lockOf(name: string): ExtensionLock | undefined {
    return this.#setup.locks.statusOf(name);
  }

  override addExtension(config: Parameters<ExtensionManager['addExtension']>[0]): Promise<void> {
    return super.addExtension(this.#setup.locks.marked(config));
  }

  override addExtensions(
    configs: Parameters<ExtensionManager['addExtensions']>[0],
  ): Promise<AddOutcome[]> {
    return super.addExtensions(configs.map((config) => this.#setup.locks.marked(config)));
  }

  /** The store of the `store` section, which replicas share. */
  get sharedStore(): Store | undefined {
    return this.#setup.sections.get('store')?.store;
  }

  /** Rejects if `store.secret_key` does not open the shared secrets. It also records a new key there. */
  async checkSecretKey(): Promise<void> {
    if (this.#options.callerSecrets) return;
    await this.#setup.sections.get('store')?.callerSecrets?.get('key-check');
  }

  createSearch({ semantic }: { semantic?: boolean } = {}): Promise<ToolSearch> {
    return this.#inTurn(async () => {
      const known = this.#searches.get(semantic);
      if (known) return known;
      const onWarning = (message: string) => this.warn(message);
      const { search, follower } = followingSearch(this, { semantic, onWarning });
      (await follower(this.#setup.sections, undefined))?.();
      this.#followers.push(follower);
      this.#searches.set(semantic, search);
      return search;
    });
  }

  /** Makes `follower` a part of every reload, and has it catch up with those that it has missed. */
  follow(follower: Follower): void {
    this.#inTurn(async () => {
      this.#followers.push(follower);
      (await follower(this.#setup.sections, undefined))?.();
    }).catch((error) => this.warn(`A part of the config was not applied: ${messageOf(error)}`));
  }

  async reload(config?: HostOptions['config']): Promise<AddOutcome[]> {
    return (await this.#inTurn(() => this.#reload(this.#options, config))).outcomes;
  }

  /** A reload that also takes the parts and in-process extensions of other options. It waits for no start. */
  async adopt(options: HostOptions): Promise<void> {
    await this.#inTurn(() => this.#reload(options));
  }

  /** The config's guards and policy stay last, as they are after the options' guards and middleware. */
  override use(parts: ManagerParts, options: UseOptions = {}): () => Promise<void> {
    return super.use(parts, { ...options, before: options.before ?? this.#middle });
  }

  /** Adds parts that only look on, after the config's guards and policy. */
  useLast(parts: ManagerParts): void {
    super.use(parts);
  }

  override close(): Promise<void> {
    this.#stopWatching?.();
    this.#closing ??= super.close().then(() => this.#setup.sections.close());
    return this.#closing;
  }

  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.#queue.then(work);
    this.#queue = Promise.allSettled([done]);
    return done;
  }

  /** Resolves once the changes are under way: a start that hangs must not hold up the next reload. */
  async #reload(
    options: HostOptions,
    source = options.config,
  ): Promise<{ outcomes: Promise<AddOutcome[]> }> {
    const running = this.#setup;
    const next = { ...options, config: source };
    const read = await anchoredFor(this.#context.baseFolder, await readNextConfig(next), next);
    // Content that is given in place of a file stays under that file's lock.
    const files = filesOf(next).length > 0 ? filesOf(next) : this.#context.configFiles;
    const sections = await BuiltSections.build(
      read,
      options,
      { ...this.#context, configFiles: files },
      running.sections,
    );
    try {
      const config = await withOwnSse(read, sections, next);
      const locks = await LockedEntries.read(config, sections.get('lock'), this.#context);
      const changes = await Promise.all(
        this.#followers.map((follower) => follower(sections, running.sections)),
      );
      // A closed manager refuses each entry, and says why.
      if (this.#closing) return { outcomes: this.addExtensions(entriesOf(config)) };
      if (options !== this.#options || sections.except(running.sections).length > 0)
        this.#useParts(sections, options);
      this.#source = source;
      const outcomes = this.#commit({ config, sections, locks }, running, changes);
      this.#warnOfProblems();
      return { outcomes };
    } finally {
      const used = this.#setup.sections;
      await (used === sections ? running.sections : sections).close(used);
    }
  }

  #useParts(sections: BuiltSections, options: HostOptions): void {
    const defaults = renewDefaults(this.#defaults, this.#options, options, this.#protectedPaths);
    const { first, last } = combineParts(defaults, sections, options);
    this.#first = super.use(first, { replace: this.#first });
    this.#defaults = defaults;
    this.#options = options;
    this.#last = super.use(last, { replace: this.#last });
  }

  /** All that can fail has been done. This is one synchronous step, so no call meets half a config. */
  #commit(
    next: Setup,
    running: Setup | undefined,
    changes: readonly ((() => void) | undefined)[],
  ): Promise<AddOutcome[]> {
    const { config, sections } = next;
    const errors = sections.except().flatMap(({ errors = [] }) => errors);
    const problems = [
      ...config.problems,
      ...unsharedSecrets(config, this.#options),
      ...errors.map((message) => ({ severity: 'error' as const, message })),
    ];
    this.#setup = { ...next, config: { ...config, problems } };
    const { lazy } = this.#options;
    const entries = entriesOf(config, lazy);
    for (const { name } of running ? entriesOf(running.config) : []) {
      if (!entries.some((entry) => entry.name === name))
        void this.removeExtension(name, { drain: true });
    }
    for (const built of sections.except(running?.sections)) {
      try {
        built.commit?.(this);
      } catch (error) {
        // The host may have changed the same state in the meantime. The rest must not be left undone.
        this.warn(`A part of the config was not applied: ${messageOf(error)}`);
      }
    }
    for (const change of changes) change?.();
    const outcomes = this.addExtensions(entries);
    // After the extensions, which have the first right to a name.
    void this.plugins?.start({ lazy });
    return outcomes;
  }

  #warnOfProblems(): void {
    for (const { message, extension } of warningsOf(this.config)) this.warn(message, extension);
    for (const field of fixedChanges(this.#firstConfig, this.config))
      this.warn(`"${field}" has changed. It takes effect when Toolyard is started again.`);
  }
}
