import type { ListedTool, OwnTool, Tool } from '../contract/index.js';
import { sameItems } from '../json-object.js';
import type { PublishedList } from '../lists/published-list.js';
import { NameTable } from '../naming/name-table.js';
import type { Services } from '../services.js';

/** The extension name under which middleware offers its own tools. */
const OWN = { key: 'toolyard', name: 'toolyard' };
const MOST_WARNINGS = 10_000;

/** Whose tools a group has. Owned instances are known by the `listing` that they share. */
type Lister = { key: string; name: string; listing?: object };

/** One extension's tools under their public names. A new object means that something changed. */
export interface ToolGroup {
  readonly extension: string;
  readonly tools: readonly ListedTool[];
  /** True when the extension has `per`. Instances with equal lists have the same group. */
  readonly perInstance?: boolean;
  /** True for a guess at a tool of an extension that never listed any. */
  readonly provisional?: boolean;
}

/** Where a public name leads. */
export interface Route {
  readonly tool: ListedTool;
  /** All tools of its extension, which is what list guards judge. */
  readonly siblings: ToolGroup;
  /** The key of the extension that has the tool, or the middleware's own tool. */
  readonly target: string | OwnTool;
  readonly hidden: boolean;
}

/** An extension, as far as the catalog knows it. */
type Source = { key: string; name: string; list: Pick<PublishedList, 'listing' | 'offered'> };

export interface Table {
  /** The same for the tables that follow one another for the same listings of owned instances. */
  readonly line: object;
  readonly routes: Map<string, Route>;
  /** The groups that are listed, in config order. The others can only be called. */
  readonly offered: ToolGroup[];
}

/** Has the table for some listings of owned instances, and leads on to those with one more. */
class Line {
  readonly #offered = new WeakMap<object, Line>();
  readonly #withdrawn = new WeakMap<object, Line>();
  built: { table: Table; generation: number } | undefined;

  with({ listing, offered }: Source['list']): Line {
    if (!listing) return this;
    const lines = offered ? this.#offered : this.#withdrawn;
    const line = lines.get(listing) ?? new Line();
    lines.set(listing, line);
    return line;
  }
}

/**
 * The routing tables: every extension's last list under public names, rebuilt when next needed.
 * Callers whose own instances have equal lists use the same table.
 */
export class Catalog {
  version = 0;
  /** False until the table is first asked for. */
  used = false;
  readonly #listed = new WeakMap<Tool, ListedTool>();
  readonly #groups = new WeakMap<object, ToolGroup>();
  readonly #shared = new Line();
  #warnings = new Set<string>();
  #earlierWarnings = new Set<string>();
  #generation = 0;

  /** `sources` gives the extensions in config order. */
  constructor(
    private readonly sources: () => Source[],
    private readonly services: Services,
  ) {}

  /** The table in which these owned instances stand for their extensions. */
  table(owned: readonly Source[]): Table {
    let line = this.#shared;
    for (const { list } of owned) line = line.with(list);
    const { built } = line;
    return built?.generation === this.#generation ? built.table : this.#rebuild(line, owned);
  }

  /** Notes a change that has brought no new tools yet, and so needs no event. */
  invalidate(): void {
    if (this.#shared.built?.generation === this.#generation || this.#warnings.size > 0) {
      this.#earlierWarnings = this.#warnings;
      this.#warnings = new Set();
    }
    this.#generation++;
    this.version++;
  }

  changed(): void {
    this.invalidate();
    this.services.events.emit('tools', { version: this.version });
  }

  #rebuild(line: Line, owned: readonly Source[]): Table {
    const { parts, events } = this.services;
    const table: Table = { line, routes: new Map(), offered: [] };
    const warnings = new Map<string, string>();
    // An extension that is not listed must not keep a bare name from one that is.
    const sources = this.sources()
      .map((source) => owned.find(({ key }) => key === source.key) ?? source)
      .sort((a, b) => Number(b.list.offered) - Number(a.list.offered));
    const names = new NameTable(sources, { warn: (message, name) => warnings.set(message, name) });

    const hiding = parts.middleware.filter(({ hides }) => hides);
    const isHidden = (tool: ListedTool): boolean =>
      tool._meta?.['toolyard/hidden'] === true || hiding.some((one) => one.hides?.(tool));
    // This runs cold over every tool, where a list or an iterator for each adds to a host's memory.
    const add = (
      owner: Lister,
      bare: boolean,
      items: { definition: Tool; target: Route['target'] }[],
    ): ToolGroup => {
      const named: { tool: ListedTool; target: Route['target'] }[] = [];
      items.forEach(({ definition, target }) => {
        const name = names.claim(owner, definition.name, bare);
        if (name) named.push({ tool: this.#named(definition, name, owner.name), target });
      });
      const tools = named.map(({ tool }) => tool);
      const group = this.#group(owner, tools);
      named.forEach(({ tool, target }) => {
        table.routes.set(tool.name, { tool, siblings: group, target, hidden: isHidden(tool) });
      });
      return group;
    };
    const own = parts.middleware.flatMap(({ tools }) => tools ?? []);
    const ownItems = own.map((tool) => ({ definition: tool.definition, target: tool }));
    if (own.length > 0) table.offered.push(add(OWN, true, ownItems));
    for (const source of sources) {
      const { listing, offered } = source.list;
      if (!listing) continue;
      const items = listing.tools.map((definition) => ({ definition, target: source.key }));
      const { key, name } = source;
      const lister = owned.includes(source) ? { key, name, listing } : source;
      const group = add(lister, listing.unprefixed, items);
      if (offered) table.offered.push(group);
    }

    line.built = { table, generation: this.#generation };
    this.used = true;
    if (this.#warnings.size > MOST_WARNINGS) this.#warnings.clear();
    for (const [message, extension] of warnings) {
      const told = this.#warnings.has(message) || this.#earlierWarnings.has(message);
      this.#warnings.add(message);
      if (!told) events.warn(message, extension);
    }
    return table;
  }

  #named(definition: Tool, name: string, extension: string): ListedTool {
    const known = this.#listed.get(definition);
    if (known?.name === name && known.extension === extension) return known;
    const tool = Object.freeze({ ...definition, name, extension, originalName: definition.name });
    this.#listed.set(definition, tool);
    return tool;
  }

  #group(owner: Lister, tools: ListedTool[]): ToolGroup {
    const { name: extension, listing } = owner;
    const known = this.#groups.get(listing ?? owner);
    if (known && sameItems(known.tools, tools)) return known;
    const group = { extension, tools: Object.freeze(tools), perInstance: !!listing };
    this.#groups.set(listing ?? owner, group);
    return group;
  }
}
