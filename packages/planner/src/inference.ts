import type { ListedTool } from '@toolyard/core';
import { type Catalog, isReadOnly, type Source } from './catalog.js';
import { plainName } from './fields.js';

/** Finds where an undeclared input could come from. The answers do not depend on any order. */
export class Inference {
  readonly #catalog: Catalog;
  /** The targets and all that their required inputs declare: the tools that are sure to run. */
  readonly #asked: Set<ListedTool>;

  constructor(catalog: Catalog, targets: readonly ListedTool[]) {
    this.#catalog = catalog;
    this.#asked = this.#withDeclared(targets, 'required');
  }

  /** The equally good sources of an input: one is a link, and more are an ambiguity. */
  sources(tool: ListedTool, input: string): Source[] {
    const allowed = this.#allowed(tool, input);
    const runnable = this.runnable(
      allowed.map((source) => source.tool),
      tool,
    );
    const ready = allowed.filter((source) => runnable.has(source.tool));
    const pool = ready.length > 0 ? ready : allowed;
    const asked = pool.filter((source) => this.#asked.has(source.tool));
    return asked.length > 0 ? asked : pool;
  }

  /** Those of these tools, and of their suppliers, whose required inputs can be had without `barred`. */
  runnable(tools: readonly ListedTool[], barred?: ListedTool): Set<ListedTool> {
    const suppliers = new Map<ListedTool, ListedTool[][]>();
    const reached = new Set(tools);
    for (const tool of reached) {
      if (tool === barred) continue;
      const required = this.#catalog.open(tool).filter((open) => open.required);
      const choices = required.map(({ input, need }) => {
        const sources =
          need === undefined ? this.#allowed(tool, input) : [this.#catalog.declared(need)];
        return sources.flatMap((source) => source?.tool ?? []);
      });
      suppliers.set(tool, choices);
      for (const supplier of choices.flat()) reached.add(supplier);
    }
    const runnable = new Set<ListedTool>();
    for (let before = -1; before < runnable.size; ) {
      before = runnable.size;
      for (const [tool, choices] of [...suppliers].reverse()) {
        if (choices.every((choice) => choice.some((supplier) => runnable.has(supplier))))
          runnable.add(tool);
      }
    }
    return runnable;
  }

  #allowed(tool: ListedTool, input: string): Source[] {
    return this.#catalog.fitting(tool, input).filter(({ tool: supplier }) => {
      // A tool that must be told the value is no source of it, unless it was asked for as a stage.
      const echoes = this.#catalog
        .open(supplier)
        .some((open) => plainName(open.input) === plainName(input));
      if (this.#asked.has(supplier)) return !(echoes && this.#catalog.gives(tool, input));
      return !echoes && this.#isHarmless(supplier);
    });
  }

  /** Inference must not bring in a side effect, not even through the declarations of what it adds. */
  #isHarmless(tool: ListedTool): boolean {
    return [...this.#withDeclared([tool], 'all')].every(
      (added) => isReadOnly(added) || this.#asked.has(added),
    );
  }

  #withDeclared(tools: readonly ListedTool[], inputs: 'required' | 'all'): Set<ListedTool> {
    const reached = new Set(tools);
    for (const tool of reached) {
      for (const { need, required } of this.#catalog.open(tool)) {
        if (!required && inputs === 'required') continue;
        const source = need === undefined ? undefined : this.#catalog.declared(need);
        if (source) reached.add(source.tool);
      }
    }
    return reached;
  }
}
