import { Cleanups } from './cleanups.js';
import type { Attachment, Guard, ManagerParts, Middleware } from './contract/index.js';
import type { Core } from './core.js';
import { mergeParts } from './parts.js';
import { ToolyardError } from './toolyard-error.js';

type Remove = () => Promise<void>;

/** The parts of one `use`, and the function that it returned. */
type Group = ManagerParts & { remove: Remove };

/** Carries out `manager.use`: attaches and detaches parts, and updates what depends on them. */
export class PartChanges {
  #groups: readonly Group[] = [];
  readonly #attached = new Map<Guard | Middleware, Cleanups>();

  constructor(
    private readonly core: Core,
    private readonly manager: Attachment['manager'],
  ) {}

  use(parts: ManagerParts, replace?: Remove): Remove {
    const { services } = this.core;
    if (services.closed) throw new ToolyardError('UNAVAILABLE', 'The manager is closed.');
    const old = this.#groups.find(({ remove }) => remove === replace);
    if (replace && !old) {
      const message = '"replace" must be what `use` returned for parts that are still in use.';
      throw new ToolyardError('CONFIG_INVALID', message);
    }
    const remove = async (): Promise<void> => {
      if (services.closed || !this.#groups.includes(group)) return;
      this.#swap(group, undefined);
      await this.#follow([group]);
    };
    const { launchers, container, model } = parts;
    // Copies, which the caller's later changes to its arrays do not reach.
    const transports = [...(parts.transports ?? [])];
    const guards = [...(parts.guards ?? [])];
    const middleware = [...(parts.middleware ?? [])];
    const group = { transports, guards, middleware, launchers, container, model, remove };
    this.#swap(old, group);
    try {
      for (const part of [...guards, ...middleware]) this.#attach(part);
    } catch (thrown) {
      this.#swap(group, old);
      throw thrown;
    } finally {
      void this.#follow(old ? [old, group] : [group]);
    }
    return remove;
  }

  async close(): Promise<void> {
    for (const cleanups of [...this.#attached.values()].reverse()) await cleanups.run();
  }

  /** Puts `next` in the place of `old`, or last. */
  #swap(old: Group | undefined, next: Group | undefined): void {
    const position = old ? this.#groups.indexOf(old) : this.#groups.length;
    const groups = this.#groups.toSpliced(position, 1, ...(next ? [next] : []));
    this.core.services.parts = mergeParts(groups);
    this.#groups = groups;
  }

  #attach(part: Guard | Middleware): void {
    if (this.#attached.has(part)) return;
    const { services, registry, views } = this.core;
    const { events, store } = services;
    const cleanups = new Cleanups((message) => events.warn(message));
    this.#attached.set(part, cleanups);
    part.attach?.({
      manager: this.manager,
      store,
      knownTools: () =>
        new Map([...registry.catalog.table.routes].map(([name, { tool }]) => [name, tool])),
      currentTools: (caller) => views.list(caller),
      rulesChanged: () => views.rulesChanged(),
      expectExtensions: (search) => registry.readiness.expect(search),
      warn: (message, extension) => events.warn(message, extension),
      metric: (metric, extension) => events.metric(metric, extension),
      defer: (cleanup) => void cleanups.defer(cleanup),
    });
  }

  /** Follows the coming or going of these groups. Resolves when what has gone is cleaned up. */
  async #follow(groups: readonly Group[]): Promise<void> {
    const { services, registry, views } = this.core;
    const has = (...kinds: (keyof ManagerParts)[]): boolean =>
      groups.some((group) => kinds.some((kind) => [group[kind] ?? []].flat().length > 0));
    const detaching = this.#detachUnused();
    services.background.add(detaching);
    if (has('guards', 'middleware') && registry.catalog.used) views.rulesChanged();
    if (has('transports', 'launchers', 'container')) await registry.reconfigure();
    await detaching;
  }

  async #detachUnused(): Promise<void> {
    const { services, requests } = this.core;
    const isUnused = ([part]: [Guard | Middleware, Cleanups]): boolean =>
      ![...services.parts.guards, ...services.parts.middleware].includes(part);
    const unused = [...this.#attached].filter(isUnused).reverse();
    // A call keeps the middleware with which it began.
    if (unused.some(([, cleanups]) => !cleanups.empty)) await requests.finished();
    const detached = unused.filter(isUnused);
    for (const [part] of detached) this.#attached.delete(part);
    for (const [, cleanups] of detached) await cleanups.run();
  }
}
