import { Catalog } from '../catalog/catalog.js';
import { readEntry, sameEntry } from '../config/entry.js';
import type { ExtensionConfig, ExtensionStatus, InvalidEntry } from '../contract/index.js';
import { canonicalText, isJsonObject, sameItems } from '../json-object.js';
import { extensionKey } from '../naming/public-name.js';
import type { Services } from '../services.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';
import { Connections } from './connections.js';
import { Conversations } from './conversations.js';
import { noSuchExtension } from './errors.js';
import type { Instance } from './instance.js';
import type { Pool } from './pool.js';
import { Readiness } from './readiness.js';
import { Supervisor } from './supervisor.js';

/** How one of several configs fared. */
export type AddOutcome =
  { name: string; ok: true; error?: undefined } | { name: string; ok: false; error: ToolyardError };

type Config = ExtensionConfig | InvalidEntry;

/** The extensions that a manager has, by key and in the order of their configs. */
export class Registry {
  readonly catalog: Catalog;
  readonly readiness: Readiness;
  readonly conversations: Conversations;
  readonly connections = new Connections();
  /** Those of the extensions with `per`, in config order. */
  pools: readonly Pool[] = [];
  /** Hears that an extension is gone, before its connections are drained or closed. */
  onRemoved: (() => void) | undefined;
  #supervisors = new Map<string, Supervisor>();
  /** Entries that did not become an extension, by name. */
  readonly #refused = new Map<string, { config: Config; status: ExtensionStatus }>();

  constructor(private readonly services: Services) {
    this.conversations = new Conversations(services);
    this.catalog = new Catalog(() => this.instances(), services);
    this.readiness = new Readiness(() => this.instances(), services.listWaitMs);
  }

  get supervisors(): ReadonlyMap<string, Supervisor> {
    return this.#supervisors;
  }

  /** The shared instances, and the templates of the others. An `Audience` has those of one caller. */
  instances(): Instance[] {
    return [...this.#supervisors.values()].map(({ instance }) => instance);
  }

  supervisor(name: string): Supervisor {
    const supervisor = this.#supervisors.get(extensionKey(name));
    if (supervisor) return supervisor;
    throw this.refusal((refused) => refused === name) ?? noSuchExtension(name, this.instances());
  }

  /** Why the entry with a matching name did not become an extension, if there is such an entry. */
  refusal(matches: (name: string) => boolean): ToolyardError | undefined {
    const { name, error } = [...this.#refused].find(([name]) => matches(name))?.[1].status ?? {};
    return error && new ToolyardError(error.code, error.message, { extension: name });
  }

  /** The status of each entry that did not become an extension. */
  refused(): ExtensionStatus[] {
    return [...this.#refused.values()].map(({ status }) => status);
  }

  /** Throws at once for a config that cannot become an extension, and rejects if its start fails. */
  add(config: unknown): Promise<void> {
    if (this.services.closed)
      throw new ToolyardError('UNAVAILABLE', 'The manager is closed. Make a new one.');
    const entry = readEntry(config, this.services.parts);
    const { name } = entry.config;
    const known = this.#supervisors.get(entry.key);
    if (known && known.instance.name !== name) {
      const message = `The names "${name}" and "${known.instance.name}" have the same key, "${entry.key}". Rename one of them.`;
      throw new ToolyardError('NAME_CONFLICT', message, { extension: name });
    }
    if (known) return known.configure(entry);

    const supervisor = new Supervisor(entry, this.services, this.connections, {
      changed: (what) => {
        this.readiness.invalidate();
        if (what === 'stale') this.catalog.version++;
        if (what === 'list') this.catalog.changed();
      },
      poolChanged: () => {
        this.pools = [...this.#supervisors.values()].flatMap(({ pool }) => pool ?? []);
        this.catalog.changed();
      },
      nextVersion: () => ++this.catalog.version,
    });
    this.#refused.delete(name);
    this.#supervisors.set(entry.key, supervisor);
    this.catalog.invalidate();
    return supervisor.configure(entry);
  }

  /** Nobody may be waiting for a batch, so what it refuses shows in the status too. */
  addAll(configs: readonly Config[]): Promise<AddOutcome[]> {
    const keys = new Set<string>();
    const outcomes = configs.map(async (config): Promise<AddOutcome> => {
      const name = String(config?.name ?? '');
      let starting: Promise<void> | undefined;
      try {
        if (config?.invalid instanceof Error) throw config.invalid;
        starting = this.add(config);
        keys.add(extensionKey(name));
        await starting;
        return { name, ok: true };
      } catch (thrown) {
        const error = configError(thrown, name);
        if (!starting) this.#refuse(name, config, error);
        return { name, ok: false, error };
      }
    });
    this.#arrange(keys);
    return Promise.all(outcomes);
  }

  /** Without `drain` it also cuts short the drain of an earlier removal. */
  async remove(name: string, drain: boolean): Promise<void> {
    const key = extensionKey(name);
    const supervisor = this.#supervisors.get(key);
    const type = this.#refused.get(name)?.status.type;
    if (type !== undefined) {
      this.#refused.delete(name);
      this.services.events.emit('status', { name, type, state: 'stopped', restarts: 0 });
      // Another extension has its key, which is why it was refused.
      if (supervisor) return;
    }
    this.#supervisors.delete(key);
    supervisor?.remove();
    if (supervisor) this.catalog.changed();
    this.onRemoved?.();
    await (drain ? this.connections.drain(key) : this.connections.close('was removed.', key));
    if (supervisor && !this.#supervisors.has(key) && !this.services.closed)
      this.services.redactor.release(supervisor.instance.name);
  }

  /** Reads every config again, after a change of the transports, launchers or container. */
  async reconfigure(): Promise<void> {
    const { parts } = this.services;
    const refused = [...this.#refused.values()].map(({ config }) => config);
    const removals = [...this.#supervisors.values()].map(async (supervisor) => {
      const { name, state } = supervisor.instance;
      const { config } = supervisor.entry;
      try {
        const entry = { ...readEntry(config, parts), enabled: state.name !== 'stopped' };
        // The old transport or container is no longer wanted. How the start ends shows in the status.
        if (!sameEntry(entry, supervisor.entry))
          void Promise.allSettled([supervisor.configure(entry, true)]);
      } catch (thrown) {
        const removing = this.remove(name, true);
        this.#refuse(
          name,
          { ...config, enabled: state.name !== 'stopped' },
          configError(thrown, name),
        );
        await removing;
      }
    });
    void this.addAll(refused);
    await Promise.all(removals);
  }

  async close(): Promise<void> {
    this.#refused.clear();
    for (const { name } of this.instances()) void this.remove(name, false);
    await this.connections.close('was removed.');
  }

  /** Puts these in the given order, in the places that they hold. Order decides who has a bare name. */
  #arrange(keys: ReadonlySet<string>): void {
    const present = [...this.#supervisors.values()];
    const wanted = [...keys].flatMap((key) => this.#supervisors.get(key) ?? []).reverse();
    const arranged = present.map((one) => (keys.has(one.instance.key) && wanted.pop()) || one);
    if (sameItems(present, arranged)) return;
    this.#supervisors = new Map(arranged.map((one) => [one.instance.key, one]));
    this.catalog.changed();
  }

  #refuse(name: string, config: Config, { code, message }: ToolyardError): void {
    const { events, closed } = this.services;
    if (closed) return;
    if (this.#supervisors.get(extensionKey(name))?.instance.name === name) {
      events.warn(`Extension "${name}" keeps its previous config: ${message}`, name);
      return;
    }
    const disabled = isJsonObject(config) && config.enabled === false;
    const status: ExtensionStatus = {
      name,
      type: String(config?.type ?? ''),
      state: disabled ? 'stopped' : 'failed',
      error: { code, message },
      restarts: 0,
    };
    const known = this.#refused.get(name);
    this.#refused.set(name, { config, status });
    if (canonicalText(known?.status) !== canonicalText(status)) events.emit('status', status);
  }
}

function configError(thrown: unknown, name: string): ToolyardError {
  return asToolyardError(thrown, 'CONFIG_INVALID', `The config of extension "${name}" is invalid`);
}
