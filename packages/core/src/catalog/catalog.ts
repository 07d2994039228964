import type { Middleware, OwnTool } from '../contract/middleware.js';
import type { ListedTool, Tool } from '../contract/tool.js';
import type { EventHub } from '../event-hub.js';
import type { Supervisor } from '../lifecycle/supervisor.js';
import { NameTable } from '../naming/name-table.js';
import { sameItems } from './listing.js';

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
  readonly target: Supervisor | OwnTool;
  readonly hidden: boolean;
}

interface Table {
  readonly routes: ReadonlyMap<string, Route>;
  /** The sections that are listed, in config order. The others can only be called. */
  readonly offered: readonly Section[];
}

/** The routing table: every extension's last list under public names, rebuilt when next needed. */
export class Catalog {
  version = 0;
  readonly #supervisors: ReadonlyMap<string, Supervisor>;
  readonly #middleware: readonly Middleware[];
  readonly #events: EventHub;
  readonly #listed = new WeakMap<Tool, ListedTool>();
  readonly #sections = new WeakMap<object, Section>();
  #warnings = new Set<string>();
  #table: Table | undefined;

  constructor(
    supervisors: ReadonlyMap<string, Supervisor>,
    middleware: readonly Middleware[],
    events: EventHub,
  ) {
    this.#supervisors = supervisors;
    this.#middleware = middleware;
    this.#events = events;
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
    this.#events.emit('tools', { version: ++this.version });
  }

  #rebuild(): Table {
    const warnings = new Map<string, string>();
    const names = new NameTable([...this.#supervisors.keys()], (message, extension) =>
      warnings.set(message, extension),
    );
    const routes = new Map<string, Route>();
    const offered: Section[] = [];

    const enter = (owner: typeof OWN, bare: boolean, tools: [Tool, Route['target']][]): Section => {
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

    const own = this.#middleware.flatMap((middleware) => middleware.tools ?? []);
    if (own.length > 0)
      offered.push(
        enter(
          OWN,
          true,
          own.map((tool) => [tool.definition, tool]),
        ),
      );
    // An extension that is not listed must not keep a bare name from one that is.
    const supervisors = [...this.#supervisors.values()].sort(
      (a, b) => Number(b.offered) - Number(a.offered),
    );
    for (const supervisor of supervisors) {
      const { listing } = supervisor;
      if (!listing) continue;
      const section = enter(
        supervisor,
        listing.unprefixed,
        listing.tools.map((tool) => [tool, supervisor]),
      );
      if (supervisor.offered) offered.push(section);
    }

    const table = { routes, offered };
    const known = this.#warnings;
    this.#table = table;
    this.#warnings = new Set(warnings.keys());
    for (const [message, extension] of warnings)
      if (!known.has(message)) this.#events.warn(message, extension);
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
      this.#middleware.some((middleware) => middleware.hides?.(tool))
    );
  }
}
