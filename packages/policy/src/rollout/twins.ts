import { extensionKey, type ListedTool, publicName } from '@toolyard/core';
import type { Side, Spec } from './rollout-spec.js';

/** Finds the tool on one side of a rollout that stands for a tool on the other. */
export class Twins {
  readonly #indexes = new WeakMap<object, Map<string, ListedTool>>();

  /** A tool that is not known gets the name it would have, since its extension may yet start. */
  find(known: ReadonlyMap<string, ListedTool>, spec: Spec, side: Side, of: ListedTool) {
    if (spec.between === 'tools') return { name: spec[side], tool: known.get(spec[side]) };
    const tool = this.#index(known).get(`${extensionKey(spec[side])}\n${of.originalName}`);
    return { name: tool?.name ?? publicName(spec[side], of.originalName), tool };
  }

  #index(known: ReadonlyMap<string, ListedTool>): Map<string, ListedTool> {
    const index =
      this.#indexes.get(known) ??
      new Map(
        [...known.values()].map((t) => [`${extensionKey(t.extension)}\n${t.originalName}`, t]),
      );
    this.#indexes.set(known, index);
    return index;
  }
}
