import type { Catalog, Route } from '../catalog/catalog.js';
import { existsFor, type GuardedViews } from '../catalog/guarded-views.js';
import type { Caller } from '../contract/call.js';
import type { Registry } from '../lifecycle/registry.js';
import { Supervisor } from '../lifecycle/supervisor.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { isLegalName, prefixesOf } from '../naming/public-name.js';
import { ToolyardError } from '../toolyard-error.js';
import type { Request } from './call.js';

/** Finds the route of a public name, starting and waiting for no more extensions than it must. */
export class Router {
  readonly #registry: Registry;
  readonly #supervisors: ReadonlyMap<string, Supervisor>;
  readonly #catalog: Catalog;
  readonly #views: GuardedViews;

  constructor(registry: Registry, views: GuardedViews) {
    this.#registry = registry;
    this.#supervisors = registry.supervisors;
    this.#catalog = registry.catalog;
    this.#views = views;
  }

  /** Comes without a promise when the tool is known and its extension needs no waiting for. */
  route(name: string, request: Request, redirected: boolean): Route | Promise<Route> {
    const route = this.lookUp(name, request.options.caller, redirected);
    if (route && !isComing(route) && this.#rivals(route).length === 0) return route;
    return this.#search(name, request, redirected);
  }

  lookUp(name: string, caller: Caller | undefined, redirected: boolean): Route | undefined {
    const route = this.#catalog.table.routes.get(name);
    return route && (redirected || !route.hidden) && existsFor(route.tool, caller)
      ? route
      : undefined;
  }

  /** The extension that has been added under the name of one that was removed. */
  successorOf(removed: Supervisor): Supervisor | undefined {
    const present = this.#supervisors.get(removed.key);
    return present === removed ? undefined : present;
  }

  async notFound(name: string, caller: Caller | undefined): Promise<ToolyardError> {
    const visible = await this.#views.list(caller);
    const suggestions = nearNames(
      name,
      visible.map((tool) => tool.name),
    );
    const hint =
      didYouMean(suggestions) + (caller ? '' : this.#downHint(name)) ||
      ' List the tools to see their names.';
    return new ToolyardError('TOOL_NOT_FOUND', `There is no tool "${name.slice(0, 200)}".${hint}`, {
      details: { suggestions },
    });
  }

  async #search(name: string, request: Request, redirected: boolean): Promise<Route> {
    const { caller } = request.options;
    const find = (): Route | undefined => this.lookUp(name, caller, redirected);
    const all = [...this.#supervisors.values()];
    const owners = all.filter(({ key }) =>
      prefixesOf(key).some((prefix) => name.startsWith(prefix)),
    );
    const known = find();
    const searched = this.#registry.searched();
    request.waited = true;
    if (known?.target instanceof Supervisor) {
      const { target } = known;
      await Promise.all(this.#rivals(known).map((rival) => rival.listed()));
      if (isComing(known) && find()?.target === target) await target.wake();
    } else if (owners.length > 0) {
      await this.#until(
        find,
        owners.map((owner) => owner.wakeAndList()),
      );
    } else {
      // No guard has a say here, so what is wrong with the config is told to the host alone.
      const refusal = caller ? undefined : this.#registry.refusalFor(name);
      if (refusal) throw refusal;
      await Promise.all(all.map((supervisor) => supervisor.planned()));
      const bare = all.filter((supervisor) => supervisor.unprefixed);
      await this.#until(
        find,
        bare.map((supervisor) => supervisor.wakeAndList()),
      );
      // An extension may ask for bare names only once it has connected.
      if (!find() && !name.includes('__'))
        await this.#until(
          find,
          all.map((supervisor) => supervisor.listed()),
        );
    }
    const found = find();
    // The name has an owner only now, which may be idle or have a rival that is still starting.
    if (
      found &&
      found.target !== known?.target &&
      (isComing(found) || this.#rivals(found).length > 0)
    ) {
      return this.#search(name, request, redirected);
    }
    const route = found ?? guessRoute(name, owners);
    if (route) return route;
    if (!searched) throw await this.notFound(name, caller);
    await searched;
    return this.#search(name, request, redirected);
  }

  /** A bare name has no prefix to lead the call to the error of the extension that would have it. */
  #downHint(name: string): string {
    if (name.includes('__')) return '';
    return [...this.#supervisors.values()]
      .filter(({ state, unprefixed, listing }) => state === 'failed' && unprefixed && !listing)
      .map((supervisor) => ` ${supervisor.unavailable().message}`)
      .join('');
  }

  /** Waits until the name is known or nothing more can come. */
  async #until(
    find: () => Route | undefined,
    waits: (Promise<unknown> | undefined)[],
  ): Promise<void> {
    const pending = new Set(waits.filter((wait) => wait !== undefined));
    while (pending.size > 0 && !find()) {
      await Promise.race([...pending].map((wait) => wait.then(() => pending.delete(wait))));
    }
  }

  /** Earlier first-class extensions that have yet to list, and may then claim this bare name. */
  #rivals({ tool, target }: Route): Supervisor[] {
    const rivals: Supervisor[] = [];
    if (tool.name !== tool.originalName || !(target instanceof Supervisor)) return rivals;
    for (const supervisor of this.#supervisors.values()) {
      if (supervisor === target) break;
      if (supervisor.unprefixed && supervisor.awaitsFirstList) rivals.push(supervisor);
    }
    return rivals;
  }
}

function isComing({ target }: Route): boolean {
  return target instanceof Supervisor && target.state !== 'ready' && !target.down;
}

/** Lets a call to an extension that never loaded reach the middleware, where fallbacks act. */
function guessRoute(name: string, owners: readonly Supervisor[]): Route | undefined {
  const target = owners.find((owner) => owner.down && !owner.listing);
  if (!target || !isLegalName(name)) return undefined;
  const originalName = name.slice(name.indexOf('__') + 2);
  const tool = Object.freeze({
    name,
    extension: target.name,
    originalName,
    inputSchema: { type: 'object' },
  });
  return {
    tool,
    target,
    hidden: false,
    section: { extension: target.name, tools: [tool], provisional: true },
  };
}
