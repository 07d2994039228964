import type { Caller, ListedTool } from '../contract/index.js';
import { sameItems } from '../json-object.js';
import type { Services } from '../services.js';
import { messageOf } from '../toolyard-error.js';
import type { Catalog, Table, ToolGroup } from './catalog.js';

/** How many combinations of tenant and roles are remembered. */
const MOST_VIEWS = 256;

/** What the guards let one kind of caller have of one extension's tools. */
export interface View {
  readonly tools: ReadonlyMap<string, ListedTool>;
  /** Why a tool was left out, where a guard said so. */
  readonly reasons: ReadonlyMap<string, string>;
}

type ToolList = readonly ListedTool[];

type MemoisedView = { making: Promise<View>; made?: View };

/** `last` is the array that was given out, which is given again while its tools are the same. */
type MemoisedList = { routes: object; failures: number; list: Promise<ToolList>; last?: ToolList };

/** The list as each kind of caller sees it, memoised until the list or the rules change. */
export class GuardedViews {
  #views = new WeakMap<ToolGroup, Map<string, MemoisedView>>();
  readonly #lists = new WeakMap<Table['line'], Map<string, MemoisedList>>();
  /** Grows when a guard fails, so that no list which lacks its tools is given out again. */
  #failures = 0;

  constructor(
    private readonly catalog: Catalog,
    private readonly services: Services,
  ) {}

  rulesChanged(): void {
    this.#views = new WeakMap();
    this.catalog.changed();
  }

  list({ line, routes, offered }: Table, caller: Caller | undefined): Promise<ToolList> {
    const key = keyOf(caller);
    const lists = this.#lists.get(line);
    const known = lists?.get(key);
    if (known?.routes === routes && known.failures === this.#failures) return known.list;
    const { facade } = this.services.parts;
    const merge = (views: View[]): ToolList => {
      const tools = views
        .flatMap((view) => [...view.tools.values()])
        .filter(({ name, _meta }) => !routes.get(name)?.hidden && !_meta?.['toolyard/unavailable'])
        .map((tool) => facade?.show(tool) ?? tool)
        .sort((a, b) => (a.name < b.name ? -1 : 1));
      if (!memo.last || !sameItems(memo.last, tools)) memo.last = Object.freeze(tools);
      return memo.last;
    };
    const list = Promise.all(offered.map((group) => this.view(group, caller))).then(merge);
    const memo: MemoisedList = { routes, failures: this.#failures, list, last: known?.last };
    this.#lists.set(line, remember(lists ?? new Map(), key, memo));
    return memo.list;
  }

  /** The view, if it needs no wait. */
  made(group: ToolGroup, caller: Caller | undefined): View | undefined {
    return this.#views.get(group)?.get(keyOf(caller))?.made;
  }

  view(group: ToolGroup, caller: Caller | undefined): Promise<View> {
    const key = keyOf(caller);
    const views = this.#views.get(group) ?? new Map<string, MemoisedView>();
    const known = views.get(key);
    if (known) return known.making;
    const making = this.#make(group, caller).catch((error): View => {
      // A guard that cannot decide lets nothing through, and is asked again next time.
      views.delete(key);
      this.#failures++;
      const reason = `A guard could not check the tools of "${group.extension}": ${messageOf(error)}`;
      this.services.events.warn(reason, group.extension);
      const reasons = new Map(group.tools.map(({ name }) => [name, reason]));
      return { tools: new Map(), reasons };
    });
    const memo: MemoisedView = { making };
    void making.then((made) => Object.assign(memo, { made }));
    this.#views.set(group, remember(views, key, memo));
    return making;
  }

  async #make(group: ToolGroup, caller: Caller | undefined): Promise<View> {
    const { extension, tools, provisional = false, perInstance } = group;
    const reasons = new Map<string, string>();
    const context = {
      extension,
      provisional,
      ...(perInstance && { perInstance }),
      caller: caller && { roles: caller.roles, tenant: caller.tenant },
      explain: (tool: ListedTool, reason: string): void => void reasons.set(tool.name, reason),
    };
    let kept: ToolList = tools.filter((tool) => existsFor(tool, caller));
    for (const guard of this.services.parts.guards) {
      if (!guard.list) continue;
      const given = new Set(kept.map((tool) => tool.name));
      const returned = (await guard.list(kept, context)) ?? kept;
      kept = returned.filter((tool) => given.has(tool.name));
    }
    const byName = new Map<string, ListedTool>();
    kept.forEach((tool) => void byName.set(tool.name, Object.freeze(tool)));
    return { tools: byName, reasons };
  }
}

/** False when the tool is for other tenants only. */
export function existsFor(tool: ListedTool, caller: Caller | undefined): boolean {
  const tenants = caller && tool._meta?.['toolyard/tenants'];
  return !tenants || (caller.tenant !== undefined && tenants.includes(caller.tenant));
}

function keyOf(caller: Caller | undefined): string {
  if (!caller) return '';
  const { tenant, roles } = caller;
  return tenant === undefined && !roles ? 'anyone' : JSON.stringify([tenant, roles?.toSorted()]);
}

function remember<Value>(memo: Map<string, Value>, key: string, value: Value): Map<string, Value> {
  memo.set(key, value);
  const [oldest = key] = memo.keys();
  if (memo.size > MOST_VIEWS) memo.delete(oldest);
  return memo;
}
