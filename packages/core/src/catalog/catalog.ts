import type { OwnTool } from '../contract/middleware.js';
import type { ListedTool, Tool } from '../contract/tool.js';
import { sameItems } from '../json-object.js';
import type { PublishedList } from '../lists/published-list.js';
import { NameTable } from '../naming/name-table.js';
import type { Services } from '../services.js';

/** The extension name under which middleware offers its own tools. */
const OWN = { key: 'toolyard', name: 'toolyard' };

/** One extension's tools under their public names. A new object means that something changed. */
export interface Section {
  readonly extension: string;
  readonly tools: readonly ListedTool[];
  /** True for a guess at a tool of an extension that never listed any. */
  readonly provisional?: boolean;
}

/** Where a public name leads. */
export interface Route {
  readonly tool: ListedTool;
  readonly section: Section;
  /** The key of the extension that has the tool, or the middleware's own tool. */
  readonly target: string | OwnTool;
  readonly hidden: boolean;
}

/** An extension, as far as the catalog knows it. */
interface Source {
  readonly key: string;
  readonly name: string;
  readonly list: Pick<PublishedList, 'listing' | 'offered'>;
}

type Target = [Tool, Route['target']];

interface Table {
  readonly routes: ReadonlyMap<string, Route>;
  /** The sections that are listed, in config order. The others can only be called. */
  readonly offered: readonly Section[];
}

/** The routing table: every extension's last list under public names, rebuilt when next needed. */
export class Catalog {
  version = 0;
  /** False until the table is first asked for. */
  used = false;
  readonly #sources: () => Source[];
  readonly #services: Services;
  readonly #listed = new WeakMap<Tool, ListedTool>();
  readonly #sections = new WeakMap<object, Section>();
  #warnings = new Set<string>();
  #table: Table | undefined;

  /** `sources` gives the extensions in config order. */
  constructor(sources: () => Source[], services: Services) {
    this.#sources = sources;
    this.#services = services;
  }

  get table(): Table {
    return this.#table ?? this.#rebuild();
  }

  /** Notes a change that has brought no new tools yet, and so needs no event. */
  invalidate(): void {
    this.#table = undefined;
    this.version++;
  }

  changed(): void {
    this.#table = undefined;
    this.#services.events.emit('tools', { version: ++this.version });
  }

  #rebuild(): Table {
    const warnings = new Map<string, string>();
    const sources = this.#sources();
    const names = new NameTable(sources, (message, extension) => warnings.set(message, extension));
    const routes = new Map<string, Route>();
    const offered: Section[] = [];

    const add = (owner: typeof OWN, bare: boolean, tools: Target[]): Section => {
      const named = tools.flatMap(([definition, target]) => {
        const name = names.claim(owner, definition.name, bare);
        return name === undefined
          ? []
          : [{ tool: this.#named(definition, name, owner.name), target }];
      });
      const section = this.#section(
        owner,
        named.map(({ tool }) => tool),
      );
      for (const { tool, target } of named) {
        routes.set(tool.name, { tool, section, target, hidden: this.#isHidden(tool) });
      }
      return section;
    };

    const own = this.#services.parts.middleware.flatMap(({ tools = [] }) =>
      tools.map((tool): Target => [tool.definition, tool]),
    );
    if (own.length > 0) offered.push(add(OWN, true, own));
    // An extension that is not listed must not keep a bare name from one that is.
    sources.sort((a, b) => Number(b.list.offered) - Number(a.list.offered));
    for (const source of sources) {
      const { listing } = source.list;
      if (!listing) continue;
      const tools = listing.tools.map((tool): Target => [tool, source.key]);
      const section = add(source, listing.unprefixed, tools);
      if (source.list.offered) offered.push(section);
    }

    const table = { routes, offered };
    const known = this.#warnings;
    this.#table = table;
    this.used = true;
    this.#warnings = new Set(warnings.keys());
    for (const [message, extension] of warnings)
      if (!known.has(message)) this.#services.events.warn(message, extension);
    return table;
  }

  #named(definition: Tool, name: string, extension: string): ListedTool {
    const known = this.#listed.get(definition);
    if (known?.name === name && known.extension === extension) return known;
    const tool = Object.freeze({ ...definition, name, extension, originalName: definition.name });
    this.#listed.set(definition, tool);
    return tool;
  }

  #section(owner: typeof OWN, tools: ListedTool[]): Section {
    const known = this.#sections.get(owner);
    if (known && sameItems(known.tools, tools)) return known;
    const section = { extension: owner.name, tools: Object.freeze(tools) };
    this.#sections.set(owner, section);
    return section;
  }

  #isHidden(tool: ListedTool): boolean {
    return (
      tool._meta?.['toolyard/hidden'] === true ||
      this.#services.parts.middleware.some((middleware) => middleware.hides?.(tool))
    );
  }
}
