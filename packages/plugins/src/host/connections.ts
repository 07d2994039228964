import { type ConnectContext, type JsonObject, messageOf } from '@toolyard/core';
import { backOffMs } from '@toolyard/core/timing';
import { splitName } from '../manifest/manifest.js';
import { openerOf } from '../run/channel-opener.js';
import { Injection, type Supplies } from '../run/injection.js';
import { loadWaitMs, Pool } from '../run/pool.js';
import { Reports } from '../run/reports.js';
import type { Catalog } from '../versions/catalog.js';
import type { Version } from '../versions/version.js';
import { NamespaceExtension, type NamespaceOwner } from './namespace-extension.js';
import { configOf, isAmong, type Section, tenantsOf } from './section.js';

const LOADS_AT_ONCE = 8;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 300_000;

interface Parts {
  section(): Section;
  catalog: Catalog;
  supplies: Omit<Supplies, 'config'>;
  rangeOf(args: JsonObject): string | undefined;
  changed(): void;
}

export const namespaceOf = (version: Version): string => splitName(version.manifest.name).namespace;

/** The namespaces that are connected, and the loading and stopping of their versions. */
export class Connections implements NamespaceOwner {
  readonly live = new Map<string, NamespaceExtension>();
  /** Each connection that has not been stopped, oldest first, and the section that it began with. */
  readonly #open = new Map<NamespaceExtension, Section>();
  readonly #stopping = new Map<NamespaceExtension, Promise<void>>();
  #loads = 0;

  constructor(private readonly parts: Parts) {}

  open(name: string, context: ConnectContext): NamespaceExtension {
    const extension = new NamespaceExtension(name, context, this);
    this.#reset(name);
    this.live.set(name, extension);
    this.#open.set(extension, this.parts.section());
    context.defer(() => this.stop(extension));
    return extension;
  }

  /** The connection of the same namespace that this one is to replace, if there is one. */
  predecessorOf(extension: NamespaceExtension): NamespaceExtension | undefined {
    return [...this.#open.keys()].findLast(
      (other) => other !== extension && other.name === extension.name && !other.ending,
    );
  }

  /** The section by which a connection's plugins run. A reload gives a new one to new connections. */
  sectionOf(extension: NamespaceExtension | undefined): Section {
    return (extension && this.#open.get(extension)) ?? this.parts.section();
  }

  poolOf(version: Version): Pool | undefined {
    return this.live.get(namespaceOf(version))?.pools.get(version);
  }

  /** Begins to load a version whose namespace is connected, unless too many are loading. */
  load(version: Version): void {
    const extension = this.live.get(namespaceOf(version));
    if (!extension || extension.ending) return;
    if (version.progress !== 'unloaded' || this.#loads >= LOADS_AT_ONCE) return;
    version.progress = 'loading';
    this.#loads++;
    const done = (failure?: string, askedMs = 0) => {
      this.#loads--;
      if (this.live.get(extension.name) === extension && !extension.ending) {
        const count = failure ? version.retry.count + 1 : 0;
        const ownMs = backOffMs(count - 1, FIRST_RETRY_MS, LAST_RETRY_MS);
        version.retry = { count, at: performance.now() + Math.max(ownMs, askedMs) };
        version.failure = failure;
        version.progress = failure ? 'unloaded' : 'loaded';
      }
      this.parts.changed();
    };
    extension
      .poolOf(version)
      .load()
      .then(
        () => done(),
        (error) => done(messageOf(error), loadWaitMs(error)),
      );
  }

  /** Stops versions once their calls have finished, dependents first. */
  retire(versions: readonly Version[]): void {
    const pools = [...this.live.values()].flatMap((extension) => [...extension.pools]);
    const spent = new Map(pools.filter(([version]) => versions.includes(version)));
    void dependentsFirst(spent, async (pool, version) => {
      await pool.drain();
      for (const extension of this.live.values()) extension.pools.delete(version);
    });
  }

  stop(extension: NamespaceExtension): Promise<void> {
    if (this.live.get(extension.name) === extension) {
      // A replacement that is given up leaves the namespace to the connection that still serves it.
      const predecessor = this.predecessorOf(extension);
      if (predecessor) this.live.set(extension.name, predecessor);
      else this.live.delete(extension.name);
      this.#reset(extension.name);
      if (predecessor) this.parts.changed();
    }
    this.#open.delete(extension);
    const stopping = this.#stopping.get(extension) ?? this.#stopInOrder(extension);
    this.#stopping.set(extension, stopping);
    return stopping;
  }

  newPool({ content, manifest }: Version, extension: NamespaceExtension): Pool {
    const { context } = extension;
    const section = this.sectionOf(extension);
    const supplies = { ...this.parts.supplies, config: (name: string) => configOf(section, name) };
    const trusted = content.local && isAmong(manifest.name, section.trusted);
    const injection = new Injection(manifest, supplies, context);
    const parts = { manifest, injection, reports: new Reports(manifest, context) };
    return new Pool(parts, openerOf(content, trusted, context), section.idle_timeout * 1000);
  }

  tenantsOf(name: string): readonly string[] | undefined {
    const plugin = this.parts.catalog.plugins.get(name);
    const given = tenantsOf(this.parts.section(), name);
    return (
      (plugin?.serving ?? plugin?.versions[0])?.content.tenants ??
      (given.length > 0 ? given : undefined)
    );
  }

  redact<Value>(value: Value, namespace: string): Value {
    return this.parts.supplies.redact(value, namespace);
  }

  rangeOf(args: JsonObject): string | undefined {
    return this.parts.rangeOf(args);
  }

  async #stopInOrder(extension: NamespaceExtension): Promise<void> {
    // A manager that closes asks all namespaces at once, and the order spans them.
    await new Promise((resolve) => setImmediate(resolve));
    const pools = new Map([...this.#stopping.keys()].flatMap((other) => [...other.pools]));
    await dependentsFirst(pools, (pool) => pool.close());
    this.#stopping.delete(extension);
  }

  #reset(name: string): void {
    for (const plugin of this.parts.catalog.plugins.values()) {
      if (plugin.namespace !== name) continue;
      plugin.serving = undefined;
      for (const version of plugin.versions) version.progress = 'unloaded';
    }
  }
}

/** Ends each pool after those whose versions require its plugin, and the others meanwhile. */
function dependentsFirst(
  pools: ReadonlyMap<Version, Pool>,
  end: (pool: Pool, version: Version) => Promise<void>,
): Promise<unknown> {
  const ending = new Map<Version, Promise<void> | undefined>();
  const visit = ([version, pool]: [Version, Pool]): Promise<void> | undefined => {
    if (ending.has(version)) return ending.get(version);
    // Old and new versions together may form a cycle, which is cut here.
    ending.set(version, undefined);
    const dependents = [...pools].filter(
      ([{ manifest }]) => version.manifest.name in manifest.requires.plugins,
    );
    ending.set(
      version,
      Promise.all(dependents.map(visit)).then(() => end(pool, version)),
    );
    return ending.get(version);
  };
  return Promise.all([...pools].map(visit));
}
