import type { Tool } from '../contract/tool.js';

/** What one extension offers, as last seen or as saved by an earlier run. */
export interface Listing {
  readonly tools: readonly Tool[];
  readonly unprefixed: boolean;
  readonly instructions?: string | undefined;
  readonly hasResources: boolean;
  readonly hasPrompts: boolean;
}

/** `next`, with the objects of `previous` wherever nothing changed: identity drives every memo. */
export function reuseUnchanged(previous: Listing | undefined, next: Listing): Listing {
  if (!previous) return next;
  const before = new Map(previous.tools.map((tool) => [tool.name, tool]));
  const tools = next.tools.map((tool) => {
    const old = before.get(tool.name);
    return old && JSON.stringify(old) === JSON.stringify(tool) ? old : tool;
  });
  const same =
    sameItems(tools, previous.tools) &&
    next.unprefixed === previous.unprefixed &&
    next.instructions === previous.instructions &&
    next.hasResources === previous.hasResources &&
    next.hasPrompts === previous.hasPrompts;
  return same ? previous : { ...next, tools };
}

export function sameItems<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
