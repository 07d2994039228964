import { Catalog } from '../catalog/catalog.js';
import { sameItems } from '../catalog/listing.js';
import { indexTransports, readEntry } from '../config/entry.js';
import type { ExtensionConfig, InvalidEntry } from '../contract/config.js';
import type { ExtensionStatus } from '../contract/events.js';
import type { Transport } from '../contract/transport.js';
import { isJsonObject } from '../json-object.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { extensionKey, prefixesOf } from '../naming/public-name.js';
import type { Services } from '../services.js';
import { asToolyardError, ToolyardError } from '../toolyard-error.js';
import { settlesWithin } from '../waiting.js';
import { Supervisor } from './supervisor.js';

/** How one of several configs fared. */
export type AddOutcome =
  { name: string; ok: true; error?: undefined } | { name: string; ok: false; error: ToolyardError };

/** The extensions that a manager has, by key and in the order of their configs. */
export class Registry {
  readonly supervisors = new Map<string, Supervisor>();
  readonly catalog: Catalog;
  readonly #services: Services;
  readonly #transports: ReadonlyMap<string, Transport>;
  /** Entries of a batch that never became an extension, by name. */
  readonly #refused = new Map<string, ExtensionStatus>();
  /** Removed, but not yet gone. */
  readonly #leaving = new Map<Supervisor, { gone: Promise<void>; drain: boolean }>();
  /** Searches that may yet add extensions. */
  readonly #searches = new Set<Promise<unknown>>();
  #settled = true;
  #closed = false;

  constructor(services: Services) {
    this.#services = services;
    this.#transports = indexTransports(services.options.transports ?? []);
    this.catalog = new Catalog(
      this.supervisors,
      services.options.middleware ?? [],
      services.events,
    );
  }

  async add(config: ExtensionConfig): Promise<void> {
    await this.#admit(config);
  }

  /** Nobody may be waiting for a batch, so what it refuses shows in the status too. */
  addAll(configs: readonly (ExtensionConfig | InvalidEntry)[]): Promise<AddOutcome[]> {
    const keys = new Set<string>();
    const outcomes = Promise.all(
      configs.map(async (config): Promise<AddOutcome> => {
        const name = String(config?.name ?? '');
        let admitted = false;
        try {
          if (config?.invalid instanceof Error) throw config.invalid;
          const starting = this.#admit(config);
          admitted = true;
          keys.add(extensionKey(name));
          await starting;
          return { name, ok: true };
        } catch (thrown) {
          const error = asToolyardError(
            thrown,
            'CONFIG_INVALID',
            `The config of extension "${name}" is invalid`,
          );
          if (!admitted) this.#refuse(name, config, error);
          return { name, ok: false, error };
        }
      }),
    );
    this.#arrange(keys);
    return outcomes;
  }

  async remove(name: string, drain: boolean): Promise<void> {
    const refused = this.#refused.get(name);
    if (refused) {
      this.#refused.delete(name);
      this.#services.events.emit('status', {
        name,
        type: refused.type,
        state: 'stopped',
        restarts: 0,
      });
      return;
    }
    const key = extensionKey(name);
    const supervisor = this.supervisors.get(key);
    const earlier = [...this.#leaving.keys()].filter((other) => other.key === key);
    const ends = earlier.map((other) => other.remove(drain));
    if (supervisor) {
      this.supervisors.delete(key);
      const gone = supervisor.remove(drain).then(() => void this.#leaving.delete(supervisor));
      this.#leaving.set(supervisor, { gone, drain });
      this.catalog.changed();
      ends.push(gone);
    }
    await Promise.all(ends);
  }

  get(name: string): Supervisor {
    const supervisor = this.supervisors.get(extensionKey(name));
    if (supervisor) return supervisor;
    const refusal = this.#refused.get(name)?.error;
    if (refusal) throw new ToolyardError(refusal.code, refusal.message, { extension: name });
    const near = nearNames(
      name,
      [...this.supervisors.values()].map((other) => other.name),
    );
    throw new ToolyardError('NOT_FOUND', `There is no extension "${name}".${didYouMean(near)}`);
  }

  /** Why the entry whose prefix this tool's name has never became an extension, if it did not. */
  refusalFor(tool: string): ToolyardError | undefined {
    for (const { name, error } of this.#refused.values()) {
      if (error && prefixesOf(extensionKey(name)).some((prefix) => tool.startsWith(prefix)))
        return new ToolyardError(error.code, error.message, { extension: name });
    }
    return undefined;
  }

  status(): ExtensionStatus[] {
    return [
      ...[...this.supervisors.values()].map((supervisor) => supervisor.status()),
      ...this.#refused.values(),
    ];
  }

  expect(search: Promise<unknown>): void {
    const ended: Promise<unknown> = settlesWithin(this.#services.listWaitMs, search).then(() =>
      this.#searches.delete(ended),
    );
    this.#searches.add(ended);
    this.#settled = false;
  }

  /** Resolves when the next search for extensions ends, if any is under way. */
  searched(): Promise<unknown> | undefined {
    return this.#searches.size > 0 ? Promise.race(this.#searches) : undefined;
  }

  async ready(): Promise<void> {
    for (;;) {
      while (this.#searches.size > 0) await this.searched();
      const starting = [...this.supervisors.values()].filter(({ state }) => state === 'starting');
      if (starting.length === 0) return;
      await Promise.all(starting.map((supervisor) => supervisor.started()));
    }
  }

  /** What a list has to wait for. When there is nothing, asking costs nothing. */
  listed(): Promise<unknown> | undefined {
    if (this.#settled) return undefined;
    const waits = [...this.supervisors.values()].flatMap((supervisor) => supervisor.listed() ?? []);
    const searched = this.searched();
    if (searched) return Promise.all([...waits, searched.then(() => this.listed())]);
    this.#settled = waits.length === 0;
    return this.#settled ? undefined : Promise.all(waits);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#refused.clear();
    const all = [...this.supervisors.values(), ...this.#leaving.keys()];
    await Promise.all(all.map(({ name }) => this.remove(name, false)));
  }

  /** Throws at once for a config that cannot become an extension. */
  #admit(config: unknown): Promise<void> {
    if (this.#closed)
      throw new ToolyardError('UNAVAILABLE', 'The manager is closed. Make a new one.');
    const entry = readEntry(config, this.#transports, this.#services.options);
    const { name } = entry.config;
    const known = this.supervisors.get(entry.key);
    if (known && known.name !== name) {
      throw new ToolyardError(
        'NAME_CONFLICT',
        `The names "${name}" and "${known.name}" have the same key, "${entry.key}". Rename one of them.`,
        { extension: name },
      );
    }
    if (known) return known.apply(entry);

    const unsettled = (): void => {
      this.#settled = false;
    };
    const supervisor = new Supervisor(entry, this.#services, {
      unsettled,
      toolsChanged: () => {
        unsettled();
        this.catalog.changed();
      },
      toolsInvalidated: () => {
        unsettled();
        this.catalog.version++;
      },
    });
    for (const [other, { gone, drain }] of this.#leaving)
      if (other.key === entry.key && !drain) supervisor.after(() => gone);
    this.#refused.delete(name);
    this.supervisors.set(entry.key, supervisor);
    const starting = supervisor.apply(entry);
    unsettled();
    this.catalog.invalidate();
    this.#services.events.emit('status', supervisor.status());
    return starting;
  }

  /** Puts these in the given order, in the places that they hold. Order decides who has a bare name. */
  #arrange(keys: ReadonlySet<string>): void {
    const present = [...this.supervisors.values()];
    const wanted = [...keys].flatMap((key) => this.supervisors.get(key) ?? []).reverse();
    const arranged = present.map((one) => (keys.has(one.key) && wanted.pop()) || one);
    if (sameItems(present, arranged)) return;
    this.supervisors.clear();
    for (const supervisor of arranged) this.supervisors.set(supervisor.key, supervisor);
    this.catalog.changed();
  }

  #refuse(
    name: string,
    config: ExtensionConfig | InvalidEntry,
    { code, message }: ToolyardError,
  ): void {
    const { events } = this.#services;
    if (this.#closed) return;
    if (this.supervisors.get(extensionKey(name))?.name === name) {
      events.warn(`Extension "${name}" keeps its previous config: ${message}`, name);
      return;
    }
    const state = isJsonObject(config) && config.enabled === false ? 'stopped' : 'failed';
    const status = {
      name,
      type: String(config?.type ?? ''),
      state,
      error: { code, message },
      restarts: 0,
    } as const;
    this.#refused.set(name, status);
    events.emit('status', status);
  }
}
