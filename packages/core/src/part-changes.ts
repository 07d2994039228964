import { currentTools } from './calls/current-tools.js';
import { Cleanups } from './cleanups.js';
import type { Attachment, Guard, ManagerParts, Middleware, UseOptions } from './contract/index.js';
import type { Core } from './core.js';
import { Audience } from './lifecycle/audience.js';
import { mergeParts, type Parts } from './parts.js';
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

  use(parts: ManagerParts, { replace, before }: UseOptions = {}): Remove {
    const { services } = this.core;
    if (services.closed) throw new ToolyardError('UNAVAILABLE', 'The manager is closed.');
    const old = replace && this.#groupOf(replace);
    const successor = before && this.#groupOf(before);
    const remove = async (): Promise<void> => {
      if (services.closed || !this.#groups.includes(group)) return;
      this.#swap(group, undefined);
      await this.#applyChange([group]);
    };
    const { launchers, container, sandbox, model } = parts;
    // Copies, which the caller's later changes to its arrays do not reach.
    const transports = [...(parts.transports ?? [])];
    const guards = [...(parts.guards ?? [])];
    const middleware = [...(parts.middleware ?? [])];
    const group = { transports, guards, middleware, launchers, container, sandbox, model, remove };
    this.#swap(old, group, successor);
    try {
      for (const part of [...guards, ...middleware]) this.#attach(part);
    } catch (thrown) {
      this.#swap(group, old);
      throw thrown;
    } finally {
      void this.#applyChange(old ? [old, group] : [group]);
    }
    return remove;
  }

  async close(): Promise<void> {
    for (const cleanups of [...this.#attached.values()].reverse()) await cleanups.run();
  }

  #groupOf(remove: Remove): Group {
    const group = this.#groups.find((each) => each.remove === remove);
    if (group) return group;
    const message = '"replace" and "before" take what `use` returned for parts that are in use.';
    throw new ToolyardError('CONFIG_INVALID', message);
  }

  /** Puts `next` in the place of `old`, or else before `successor`, or else last. */
  #swap(old: Group | undefined, next: Group | undefined, successor?: Group): void {
    const place = old ?? successor;
    const position = place ? this.#groups.indexOf(place) : this.#groups.length;
    const groups = this.#groups.toSpliced(position, old ? 1 : 0, ...(next ? [next] : []));
    this.core.services.parts = mergeParts(groups);
    this.#groups = groups;
  }

  #attach(part: Guard | Middleware): void {
    if (this.#attached.has(part)) return;
    const { services, registry, views } = this.core;
    const { events, store } = services;
    const cleanups = new Cleanups((message) => events.warn(message));
    // That a launch was changed, or went ahead unchecked, must not go unseen.
    const lastResort =
      'launch' in part ? ({ message }: { message: string }) => console.warn(message) : undefined;
    const attachment: Attachment = {
      manager: this.manager,
      store,
      knownTools(asker = {}) {
        const { routes } = new Audience(registry, asker).table;
        return new Map([...routes].map(([name, { tool }]) => [name, tool]));
      },
      currentTools: (caller, session) =>
        currentTools(this.core, new Audience(registry, { caller, session })),
      rulesChanged: () => views.rulesChanged(),
      expectExtensions: (search) => registry.readiness.expect(search),
      conceal: (secret, extension) => services.redactor.conceal(secret, extension),
      warn: (message, extension) => events.warn(message, extension, lastResort),
      metric: (metric, extension) => events.metric(metric, extension),
      defer: (cleanup) => void cleanups.defer(cleanup),
    };
    try {
      part.attach?.(attachment);
      this.#attached.set(part, cleanups);
    } catch (thrown) {
      services.background.add(cleanups.run());
      throw thrown;
    }
  }

  /** Updates what depends on these groups. Resolves when what has gone is cleaned up. */
  async #applyChange(groups: readonly Group[]): Promise<void> {
    const { services, registry, views } = this.core;
    const has = (...kinds: (keyof ManagerParts)[]): boolean =>
      groups.some((group) => kinds.some((kind) => [group[kind] ?? []].flat().length > 0));
    const detaching = this.#detachUnused();
    services.background.add(detaching);
    if (has('guards', 'middleware') && registry.catalog.used) views.rulesChanged();
    if (has('transports', 'launchers', 'container', 'sandbox')) await registry.reconfigure();
    await detaching;
  }

  /** A call keeps the parts with which it began, so their cleanups wait for it. */
  async #detachUnused(): Promise<void> {
    const { services, requests } = this.core;
    const unused = [...this.#attached].filter(([part]) => !includes(services.parts, part));
    for (const [part, cleanups] of unused.reverse()) {
      if (!cleanups.empty) await requests.untilNone(({ parts }) => includes(parts, part));
      if (includes(services.parts, part)) continue;
      if (this.#attached.get(part) === cleanups) this.#attached.delete(part);
      await cleanups.run();
    }
  }
}

function includes({ guards, middleware }: Parts, part: Guard | Middleware): boolean {
  return [...guards, ...middleware].includes(part);
}
