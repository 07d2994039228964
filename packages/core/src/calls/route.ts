import type { Route } from '../catalog/catalog.js';
import { existsFor } from '../catalog/guarded-views.js';
import type { CallOptions, ToolFacade } from '../contract/index.js';
import type { Core } from '../core.js';
import type { Audience } from '../lifecycle/audience.js';
import { downError } from '../lifecycle/down-errors.js';
import type { Instance } from '../lifecycle/instance.js';
import { isComingUp, isDown } from '../lifecycle/state.js';
import { didYouMean, nearNames } from '../naming/near-names.js';
import { extensionKey, hasPrefixOf, isLegalName } from '../naming/public-name.js';
import { ToolyardError } from '../toolyard-error.js';
import { currentTools } from './current-tools.js';

/** A public name as one caller asks for it. Only a redirect reaches a hidden tool. */
interface Query {
  readonly name: string;
  readonly audience: Audience;
  readonly redirected: boolean;
  readonly toolFilter?: CallOptions['toolFilter'];
  /** The query as the caller made it, if this one is for the tool behind a facade. */
  readonly asked?: Query;
}

/** The query for the tool that a facade shows under the name that was asked for, and under no other. */
export function queryBehind(facade: ToolFacade, asked: Query): Query {
  return {
    ...asked,
    asked,
    name: facade.behind(asked.name),
    toolFilter(tool) {
      const shown = facade.show(tool);
      return shown.name === asked.name && (!asked.toolFilter || asked.toolFilter(shown));
    },
  };
}

/** The route as the table has it now. */
export function lookUp({ name, audience, redirected, toolFilter }: Query): Route | undefined {
  const route = audience.table.routes.get(name);
  return route &&
    (redirected || (!route.hidden && (!toolFilter || toolFilter(route.tool)))) &&
    existsFor(route.tool, audience.caller) &&
    audience.reaches(route)
    ? route
    : undefined;
}

/** The instance to which a route leads now. A middleware's own tool has none. */
export function instanceOf(audience: Audience, { target }: Route): Instance | undefined {
  return typeof target === 'string' ? audience.instance(target) : undefined;
}

/** False while a route may still change: its extension is not up yet, or its name is contested. */
export function isFinal(audience: Audience, route: Route): boolean {
  const state = instanceOf(audience, route)?.state;
  if (!state) return true;
  if (state.name === 'idle' || isComingUp(state)) return false;
  return route.tool.name !== route.tool.originalName || rivalsOf(audience, route).length === 0;
}

/** Waits for a final route, starting no more extensions than it must, or throws `TOOL_NOT_FOUND`. */
export async function findRoute(core: Core, query: Query): Promise<Route> {
  const { readiness } = core.registry;
  const discovering = readiness.discoveries.busy;
  const { audience } = query;
  if (!lookUp(query)) await listCandidates(core, query);
  let route = lookUp(query);
  while (route && !isFinal(audience, route)) {
    const rivals = rivalsOf(audience, route);
    if (rivals.length > 0) await Promise.all(rivals.map((rival) => readiness.listed(rival)));
    else await instanceOf(audience, route)?.startOnDemand();
    // A new config or credential drops the list of an instance that has an owner.
    if (!lookUp(query)) await listCandidates(core, query);
    route = lookUp(query);
  }
  route ??= guessRoute(query);
  if (route) return route;
  if (!discovering) throw await notFound(core, query.asked ?? query);
  await readiness.discoveries.next();
  return findRoute(core, query);
}

/** Gets the lists of the extensions that may have an unknown name, until one of them has it. */
async function listCandidates(core: Core, query: Query): Promise<void> {
  const { registry } = core;
  const { name, audience } = query;
  const listUntilFound = (instances: Instance[], start: boolean): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const lists = instances.map(async (one) => {
        if (start && one.hooks) await one.hooks.beforeUse();
        if (start) await one.startOnDemand();
        // Any further wait would leave an owner's instance idle, and open to being stopped for room.
        const isSettled = start && (isDown(one.state) || (one.owner && lookUp(query)));
        if (!isSettled) await registry.readiness.listed(one, core.services.listWaitMs);
        if (lookUp(query)) resolve(true);
      });
      Promise.all(lists).then(resolve, reject);
    });
  const all = audience.instances();
  const owners = all.filter(({ key }) => hasPrefixOf(key, name));
  if (owners.length > 0) return void (await listUntilFound(owners, true));

  // Only the host hears why an entry was refused: no guard could hide that from other callers.
  const refusal =
    !audience.caller && registry.refusal((other) => hasPrefixOf(extensionKey(other), name));
  if (refusal) throw refusal;
  for (const one of all)
    await one.until((state) => !!one.checkedEntry || state.name !== 'starting');
  if (!lookUp(query)) await listUntilFound(all.filter(hasBareNames), true);
  // An extension may ask for bare names only once it has connected.
  if (!lookUp(query) && !name.includes('__')) await listUntilFound(all, false);
}

/** Earlier extensions with bare names that have yet to list, and may then claim this one. */
function rivalsOf(audience: Audience, { tool, target }: Route): Instance[] {
  if (tool.name !== tool.originalName) return [];
  const { readiness } = audience.registry;
  const all = audience.instances();
  const position = all.findIndex(({ key }) => key === target);
  const mayClaim = (one: Instance) => readiness.awaitsFirstList(one) && hasBareNames(one);
  return all.slice(0, position).filter(mayClaim);
}

/** Whether its tools go without a prefix. Until it has listed them, its config and transport tell. */
function hasBareNames({ list, entry, checkedEntry }: Instance): boolean {
  const known = list.listing?.unprefixed ?? entry.config.unprefixed;
  return known ?? checkedEntry?.transport.unprefixed?.(checkedEntry.parsed) ?? false;
}

/** Lets a call to an extension that never listed its tools reach the middleware, where fallbacks act. */
function guessRoute({ audience, name, toolFilter }: Query): Route | undefined {
  const owner = audience.instances().find((one) => neverListed(one) && hasPrefixOf(one.key, name));
  if (!owner || !isLegalName(name)) return undefined;
  const extension = owner.name;
  const originalName = name.slice(name.indexOf('__') + 2);
  const tool = Object.freeze({ name, extension, originalName, inputSchema: { type: 'object' } });
  if (toolFilter && !toolFilter(tool)) return undefined;
  const group = { extension, tools: [tool], provisional: true };
  return { tool, siblings: group, target: owner.key, hidden: false };
}

function neverListed({ state, list }: Instance): boolean {
  return isDown(state) && !list.listing;
}

async function notFound(core: Core, { name, audience, toolFilter }: Query): Promise<Error> {
  const visible = (await currentTools(core, audience)).filter(
    (tool) => !toolFilter || toolFilter(tool),
  );
  const renamed = visible.find((tool) => tool._meta?.['toolyard/renamed_from'] === name);
  const names = visible.map((tool) => tool.name);
  const suggestions = renamed ? [renamed.name] : nearNames(name, names);
  // A bare name has no prefix to lead the host to the error of the extension that would have it.
  const failures = (audience.caller || name.includes('__') ? [] : audience.instances())
    .filter((one) => one.state.name === 'failed' && neverListed(one) && hasBareNames(one))
    .map((one) => ` ${downError(one.state, one.name).message}`);
  const hint = didYouMean(suggestions) + failures.join('') || ' List the tools to see their names.';
  const message = `There is no tool "${name.slice(0, 200)}".${hint}`;
  return new ToolyardError('TOOL_NOT_FOUND', message, { details: { suggestions } });
}
