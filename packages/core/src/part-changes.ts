import { Cleanups } from './cleanups.js';
import type { Attachment, Guard, ManagerParts, Middleware } from './contract/index.js';
import type { Core } from './core.js';
import { ToolyardError } from './toolyard-error.js';

type Remove = () => Promise<void>;

/** Carries out `manager.use`: attaches and detaches parts, and updates what depends on them. */
export class PartChanges {
  readonly #groups = new WeakMap<Remove, ManagerParts>();
  readonly #attached = new Map<Guard | Middleware, Cleanups>();

  constructor(
    private readonly core: Core,
    private readonly manager: Attachment['manager'],
  ) {}

  use(given: ManagerParts, replace?: Remove): Remove {
    const { parts, closed } = this.core.services;
    if (closed) throw new ToolyardError('UNAVAILABLE', 'The manager is closed. Make a new one.');
    if (replace && !this.#groups.has(replace))
      throw new ToolyardError('CONFIG_INVALID', '"replace" must be what this manager\'s use gave.');
    const replaced = replace && this.#groups.get(replace);
    const old = replaced && parts.has(replaced) ? replaced : undefined;
    // A copy, which the caller's later changes to its arrays do not reach.
    const { transports, guards, middleware } = given;
    const next: ManagerParts = {
      ...given,
      transports: [...(transports ?? [])],
      guards: [...(guards ?? [])],
      middleware: [...(middleware ?? [])],
    };
    parts.swap(old, next);
    try {
      this.#attachNew();
    } catch (thrown) {
      parts.swap(next, old);
      void this.#changed([next]);
      throw thrown;
    }
    void this.#changed(old ? [old, next] : [next]);

    let removed: Promise<void> | undefined;
    const remove = (): Promise<void> => {
      if (parts.has(next) && !this.core.services.closed) {
        parts.swap(next, undefined);
        removed = this.#changed([next]);
      }
      return removed ?? Promise.resolve();
    };
    this.#groups.set(remove, next);
    return remove;
  }

  async close(): Promise<void> {
    for (const cleanups of [...this.#attached.values()].reverse()) await cleanups.run();
  }

  #attachNew(): void {
    const { services, registry, views } = this.core;
    const { events, parts, store } = services;
    for (const part of [...parts.guards, ...parts.middleware]) {
      if (this.#attached.has(part)) continue;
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
  }

  /** Follows the coming or going of these groups. Resolves when what has gone is cleaned up. */
  async #changed(groups: readonly ManagerParts[]): Promise<void> {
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
    const used = new Set([...services.parts.guards, ...services.parts.middleware]);
    const unused = [...this.#attached].filter(([part]) => !used.has(part)).reverse();
    for (const [part] of unused) this.#attached.delete(part);
    // A call keeps the middleware with which it began.
    if (unused.some(([, cleanups]) => !cleanups.empty)) await requests.finished();
    for (const [, cleanups] of unused) await cleanups.run();
  }
}
