import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '@toolyard/config';
import {
  type AddOutcome,
  type ExtensionConfig,
  ExtensionManager,
  type InvalidEntry,
  isJsonObject,
  type ManagerEvents,
  type ManagerOptions,
  messageOf,
  type Store,
  ToolyardError,
} from '@toolyard/core';
import type { AccessControl } from '@toolyard/guard-access';
import type { PluginHost } from '@toolyard/plugins';
import type { Rollouts } from '@toolyard/policy';
import type { ConfiguredSearch, ToolSearch } from '@toolyard/search';
import type { ToolyardOptions } from './options.js';
import type { Toolyard } from './toolyard.js';
import { readConfig } from './wiring/config-source.js';
import { buildGuards, type ConfiguredGuards } from './wiring/guards.js';
import { watchFile } from './wiring/watch-file.js';

/** The sections that are read only when the manager is made. */
const FIXED_SECTIONS = [
  'transports',
  'policy',
  'plugins',
  'container',
  'gateway',
  'search',
  'model',
  'store',
  'telemetry',
] as const;

interface Parts {
  options: ToolyardOptions;
  config: Config;
  guards: ConfiguredGuards;
  store: Store | undefined;
  rollouts: Rollouts;
  search: ConfiguredSearch;
  plugins: PluginHost | undefined;
  closeStore(): Promise<void>;
}

/** Applies a config to a manager, at first and at each reload. */
export class ConfiguredManager extends ExtensionManager implements Toolyard {
  readonly rollouts: Rollouts;
  readonly plugins: PluginHost | undefined;
  readonly #parts: Parts;
  readonly #stopWatching: (() => void) | undefined;
  readonly #warningListeners = new Set<object>();
  #config: Config;
  #reloading: Promise<unknown> = Promise.resolve();

  constructor(managerOptions: ManagerOptions, parts: Parts) {
    super(managerOptions);
    const { config: source, watch, lazy, workingDirectory = '' } = parts.options;
    this.rollouts = parts.rollouts;
    this.plugins = parts.plugins;
    this.#parts = parts;
    this.#config = parts.config;
    super.on('warning', ({ message }) => {
      if (this.#warningListeners.size === 0) process.emitWarning(message, 'ToolyardWarning');
    });
    if (watch && typeof source === 'string') {
      this.#stopWatching = watchFile(resolve(workingDirectory, source), () => {
        this.reload().catch((error) =>
          this.#warn(`The config was not applied, and what is running stays: ${messageOf(error)}`),
        );
      });
    }
    void this.addExtensions(this.#entries());
    void parts.plugins?.start({ lazy });
    // By then the host has had its turn to listen.
    setImmediate(() => this.#warnOfProblems(parts.config));
  }

  get config(): Config {
    return this.#config;
  }

  get access(): AccessControl | undefined {
    return this.#parts.guards.current.access;
  }

  createSearch(options: { semantic?: boolean } = {}): Promise<ToolSearch> {
    return this.#parts.search.createSearch(this, {
      ...options,
      onWarning: (message) => this.#warn(message),
    });
  }

  async reload(config = this.#parts.options.config): Promise<AddOutcome[]> {
    const applying = this.#reloading.then(() => this.#apply(config));
    this.#reloading = Promise.allSettled([applying]);
    return (await applying).outcomes;
  }

  /** As the manager's. While nobody listens for warnings, they are Node's process warnings. */
  override on<Name extends keyof ManagerEvents>(
    event: Name,
    listener: (event: ManagerEvents[Name]) => void,
  ): () => void {
    const stop = super.on(event, listener);
    // The parts that attach to the manager listen before this class has its own members.
    if (event !== 'warning' || !(#warningListeners in this)) return stop;
    this.#warningListeners.add(stop);
    return () => {
      this.#warningListeners.delete(stop);
      stop();
    };
  }

  override async close(): Promise<void> {
    this.#stopWatching?.();
    await super.close();
    await this.#parts.closeStore();
  }

  /** Resolves once the changes are under way: a start that hangs must not hold up the next reload. */
  async #apply(source: ToolyardOptions['config']): Promise<{ outcomes: Promise<AddOutcome[]> }> {
    const { options, guards, store, config: first } = this.#parts;
    const next = await readConfig({ ...options, config: source });
    const before = this.#entries();
    const isBlank =
      next.extensions.length + next.invalid.length + Object.keys(next.sections).length === 0;
    // A file that is empty or no config at all is more likely an accident than a wish to stop everything.
    if (isBlank && next.problems.some(({ extension }) => extension === undefined)) {
      throw new ToolyardError(
        'CONFIG_INVALID',
        next.problems.map(({ message }) => message).join(' '),
      );
    }
    if (!isDeepStrictEqual(next.sections.guards, this.#config.sections.guards)) {
      await guards.replace(await buildGuards(next.sections.guards, options, store));
    }
    this.#config = next;
    this.#warnOfProblems(next);
    const changed: string[] = FIXED_SECTIONS.filter(
      (name) => !isDeepStrictEqual(fixedPart(next, name), fixedPart(first, name)),
    );
    if (!isDeepStrictEqual(next.searchPaths, first.searchPaths)) changed.push('search_paths');
    for (const name of changed) {
      this.#warn(
        `The "${name}" section has changed. It takes effect when Toolyard is started again.`,
      );
    }
    const entries = this.#entries();
    const gone = before.filter(({ name }) => !entries.some((entry) => entry.name === name));
    for (const { name } of gone) void this.removeExtension(name, { drain: true });
    return { outcomes: this.addExtensions(entries) };
  }

  #entries(): (ExtensionConfig | InvalidEntry)[] {
    const { extensions, invalid } = this.#config;
    return [
      ...extensions.map((entry) => (this.#parts.options.lazy ? { ...entry, lazy: true } : entry)),
      ...invalid,
    ];
  }

  /** An entry that is invalid shows in the status instead. */
  #warnOfProblems({ problems, invalid }: Config): void {
    for (const { severity, message, extension } of problems) {
      if (severity === 'warning' || !invalid.some(({ name }) => name === extension))
        this.#warn(message, extension);
    }
  }

  #warn(message: string, extension?: string): void {
    this.#parts.guards.attachment?.warn(message, extension);
  }
}

/** The gateway follows changes to its tokens by itself. */
function fixedPart({ sections }: Config, name: (typeof FIXED_SECTIONS)[number]): unknown {
  const section = sections[name];
  if (name !== 'gateway' || !isJsonObject(section) || !section.tokens) return section;
  return { ...section, tokens: true };
}
