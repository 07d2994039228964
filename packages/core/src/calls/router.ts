import type { Route } from '../catalog/catalog.js';
import { existsFor, type GuardedViews } from '../catalog/guarded-views.js';
import type { Caller } from '../contract/call.js';
import { downError } from '../lifecycle/errors.js';
import type { Instance } from '../lifecycle/instance.js';
import type { Registry } from '../lifecycle/registry.js';
import { isComingUp, isDown } from '../lifecycle/state.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { extensionKey, hasPrefixOf, isLegalName } from '../naming/public-name.js';
import { ToolyardError } from '../toolyard-error.js';

/** A public name as one caller asks for it. Only a redirect reaches a hidden tool. */
interface Query {
  readonly name: string;
  readonly caller: Caller | undefined;
  readonly redirected: boolean;
}

/** Finds the route of a public name, starting and waiting for no more extensions than it must. */
export class Router {
  readonly #registry: Registry;
  readonly #views: GuardedViews;

  constructor(registry: Registry, views: GuardedViews) {
    this.#registry = registry;
    this.#views = views;
  }

  /** The route as the table has it now. */
  lookUp({ name, caller, redirected }: Query): Route | undefined {
    const route = this.#registry.catalog.table.routes.get(name);
    const reachable = route && (redirected || !route.hidden) && existsFor(route.tool, caller);
    return reachable ? route : undefined;
  }

  /** The route, unless it may still change because its extension is not up or its name is contested. */
  finalRoute(query: Query): Route | undefined {
    const route = this.lookUp(query);
    return route && !this.#ownerToStart(route) && this.#rivals(route).length === 0
      ? route
      : undefined;
  }

  /** The instance to which a route leads now. A middleware's own tool has none. */
  owner({ target }: Route): Instance | undefined {
    return typeof target === 'string' ? this.#registry.instance(target) : undefined;
  }

  /** Waits until the name has a final route, or throws `TOOL_NOT_FOUND`. */
  async find(query: Query): Promise<Route> {
    const { readiness } = this.#registry;
    for (;;) {
      const discovering = readiness.discoveries.busy;
      if (!this.lookUp(query)) await this.#listCandidates(query);
      let route = this.lookUp(query);
      for (; route && !this.finalRoute(query); route = this.lookUp(query)) {
        const rivals = this.#rivals(route);
        if (rivals.length > 0) await Promise.all(rivals.map((rival) => readiness.listed(rival)));
        else await this.#ownerToStart(route)?.startOnDemand();
      }
      route ??= this.#guess(query.name);
      if (route) return route;
      if (!discovering) throw await this.notFound(query);
      await readiness.discoveries.next();
    }
  }

  async notFound({ name, caller }: Query): Promise<ToolyardError> {
    const visible = (await this.#views.list(caller)).map((tool) => tool.name);
    const suggestions = nearNames(name, visible);
    const hint =
      didYouMean(suggestions) + (caller ? '' : this.#downHint(name)) ||
      ' List the tools to see their names.';
    const message = `There is no tool "${name.slice(0, 200)}".${hint}`;
    return new ToolyardError('TOOL_NOT_FOUND', message, { details: { suggestions } });
  }

  /** Gets the lists of the extensions that may have an unknown name, until one of them has it. */
  async #listCandidates(query: Query): Promise<void> {
    const { name, caller } = query;
    const registry = this.#registry;
    const listed = (one: Instance): Promise<void> => registry.readiness.listed(one);
    const startAndList = (one: Instance): Promise<void> =>
      one.startOnDemand().then(() => listed(one));
    const owners = this.#prefixOwners(name);
    if (owners.length > 0) return this.#untilKnown(query, owners.map(startAndList));

    // No guard has a say here, so what is wrong with the config is told to the host alone.
    const refusal = !caller && registry.refusal((other) => hasPrefixOf(extensionKey(other), name));
    if (refusal) throw refusal;
    const all = registry.instances();
    await Promise.all(
      all.map((one) => one.until((state) => !!one.checkedEntry || state.name !== 'starting')),
    );
    await this.#untilKnown(query, all.filter(hasBareNames).map(startAndList));
    // An extension may ask for bare names only once it has connected.
    if (!this.lookUp(query) && !name.includes('__')) await this.#untilKnown(query, all.map(listed));
  }

  async #untilKnown(query: Query, lists: Promise<void>[]): Promise<void> {
    await new Promise<unknown>((resolve, reject) => {
      const known = lists.map((list) => list.then(() => this.lookUp(query) && resolve(true)));
      if (this.lookUp(query)) resolve(true);
      Promise.all(known).then(resolve, reject);
    });
  }

  #prefixOwners(name: string): Instance[] {
    return this.#registry.instances().filter(({ key }) => hasPrefixOf(key, name));
  }

  #ownerToStart(route: Route): Instance | undefined {
    const owner = this.owner(route);
    return owner && (owner.state.name === 'idle' || isComingUp(owner.state)) ? owner : undefined;
  }

  /** Earlier extensions with bare names that have yet to list, and may then claim this one. */
  #rivals({ tool, target }: Route): Instance[] {
    if (tool.name !== tool.originalName || typeof target !== 'string') return [];
    const all = this.#registry.instances();
    const position = all.findIndex(({ key }) => key === target);
    const { readiness } = this.#registry;
    return all
      .slice(0, position)
      .filter((one) => readiness.awaitsFirstList(one) && hasBareNames(one));
  }

  /** Lets a call to an extension that never listed its tools reach the middleware, where fallbacks act. */
  #guess(name: string): Route | undefined {
    const owner = this.#prefixOwners(name).find(
      ({ state, list }) => isDown(state) && !list.listing,
    );
    if (!owner || !isLegalName(name)) return undefined;
    const extension = owner.name;
    const originalName = name.slice(name.indexOf('__') + 2);
    const tool = Object.freeze({ name, extension, originalName, inputSchema: { type: 'object' } });
    const section = { extension, tools: [tool], provisional: true };
    return { tool, section, target: owner.key, hidden: false };
  }

  /** A bare name has no prefix to lead the call to the error of the extension that would have it. */
  #downHint(name: string): string {
    if (name.includes('__')) return '';
    return this.#registry
      .instances()
      .filter((one) => one.state.name === 'failed' && hasBareNames(one) && !one.list.listing)
      .map((one) => ` ${downError(one.state, one.name).message}`)
      .join('');
  }
}

/** As far as that is known before the extension has listed. */
function hasBareNames({ list, entry, checkedEntry }: Instance): boolean {
  const known = list.listing?.unprefixed ?? entry.config.unprefixed;
  return known ?? checkedEntry?.transport.unprefixed?.(checkedEntry.parsed) ?? false;
}
