import type { ListedTool, OwnTool, Tool } from '../contract/index.js';
import { sameItems } from '../json-object.js';
import type { PublishedList } from '../lists/published-list.js';
import { NameTable } from '../naming/name-table.js';
import type { Services } from '../services.js';

/** The extension name under which middleware offers its own tools. */
const OWN = { key: 'toolyard', name: 'toolyard' };

/** One extension's tools under their public names. A new object means that something changed. */
export interface ToolGroup {
  readonly extension: string;
  readonly tools: readonly ListedTool[];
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

interface Table {
  readonly routes: Map<string, Route>;
  /** The groups that are listed, in config order. The others can only be called. */
  readonly offered: ToolGroup[];
}

/** The routing table: every extension's last list under public names, rebuilt when next needed. */
export class Catalog {
  version = 0;
  /** False until the table is first asked for. */
  used = false;
  readonly #listed = new WeakMap<Tool, ListedTool>();
  readonly #groups = new WeakMap<object, ToolGroup>();
  #warnings = new Map<string, string>();
  #table: Table | undefined;

  /** `sources` gives the extensions in config order. */
  constructor(
    private readonly sources: () => Source[],
    private readonly services: Services,
  ) {}

  get table(): Table {
    return this.#table ?? this.#rebuild();
  }

  /** Notes a change that has brought no new tools yet, and so needs no event. */
  invalidate(): void {
    this.#table = undefined;
    this.version++;
  }

  changed(): void {
    this.invalidate();
    this.services.events.emit('tools', { version: this.version });
  }

  #rebuild(): Table {
    const { parts, events } = this.services;
    const table: Table = { routes: new Map(), offered: [] };
    const warnings = new Map<string, string>();
    // An extension that is not listed must not keep a bare name from one that is.
    const sources = this.sources().sort((a, b) => Number(b.list.offered) - Number(a.list.offered));
    const names = new NameTable(sources, { warn: (message, name) => warnings.set(message, name) });

    const add = (owner: typeof OWN, bare: boolean, items: [Tool, Route['target']][]): ToolGroup => {
      const named = items.flatMap(([definition, target]) => {
        const name = names.claim(owner, definition.name, bare);
        return name ? [{ tool: this.#named(definition, name, owner.name), target }] : [];
      });
      const tools = named.map(({ tool }) => tool);
      const group = this.#group(owner, tools);
      for (const { tool, target } of named) {
        const hidden =
          tool._meta?.['toolyard/hidden'] === true || parts.middleware.some((m) => m.hides?.(tool));
        table.routes.set(tool.name, { tool, siblings: group, target, hidden });
      }
      return group;
    };
    const own = parts.middleware.flatMap(({ tools }) => tools ?? []);
    const ownItems = own.map((tool): [Tool, OwnTool] => [tool.definition, tool]);
    if (own.length > 0) table.offered.push(add(OWN, true, ownItems));
    for (const source of sources) {
      const { listing, offered } = source.list;
      if (!listing) continue;
      const items = listing.tools.map((tool): [Tool, string] => [tool, source.key]);
      const group = add(source, listing.unprefixed, items);
      if (offered) table.offered.push(group);
    }

    const fresh = [...warnings].filter(([message]) => !this.#warnings.has(message));
    this.#table = table;
    this.#warnings = warnings;
    this.used = true;
    for (const [message, extension] of fresh) events.warn(message, extension);
    return table;
  }

  #named(definition: Tool, name: string, extension: string): ListedTool {
    const known = this.#listed.get(definition);
    if (known?.name === name && known.extension === extension) return known;
    const tool = Object.freeze({ ...definition, name, extension, originalName: definition.name });
    this.#listed.set(definition, tool);
    return tool;
  }

  #group(owner: typeof OWN, tools: ListedTool[]): ToolGroup {
    const known = this.#groups.get(owner);
    if (known && sameItems(known.tools, tools)) return known;
    const group = { extension: owner.name, tools: Object.freeze(tools) };
    this.#groups.set(owner, group);
    return group;
  }
}
