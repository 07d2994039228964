import type { ExtensionConfig } from '@toolyard/core';

/** What `entry` forbids and `other` allows, in words that follow "it", such as "is disabled". */
export function stricterThan(entry: ExtensionConfig, other: ExtensionConfig): string | undefined {
  if (other.enabled === false) return undefined;
  if (entry.enabled === false) return 'is disabled';
  const [allowed, othersAllowed] = [allowList(entry), allowList(other)];
  if (allowed && !othersAllowed) return `offers only ${allowed.join(', ') || 'no tool'}`;
  const hidden = (othersAllowed ?? entry.excluded_tools ?? []).filter(
    (tool) => offers(other, tool) && !offers(entry, tool),
  );
  return hidden.length > 0 ? `does not offer ${hidden.join(', ')}` : undefined;
}

/** `entry`, allowing only what both allow. */
export function strictest(entry: ExtensionConfig, other: ExtensionConfig): ExtensionConfig {
  const [one, two] = [entry, other].map(({ available_tools: tools }) =>
    tools?.length ? tools : undefined,
  );
  const allowed = one && two ? one.filter((tool) => two.includes(tool)) : (one ?? two);
  const excluded = [...new Set([entry, other].flatMap((it) => it.excluded_tools ?? []))];
  return {
    ...entry,
    // An empty list would allow every tool.
    enabled: entry.enabled !== false && other.enabled !== false && allowed?.length !== 0,
    ...(allowed?.length && { available_tools: allowed }),
    ...(excluded.length > 0 && { excluded_tools: excluded }),
  };
}

/** Of several entries for one server, the one that allows most nearly what `entry` does, and no more. */
export function closestTo<Twin extends { entry: ExtensionConfig }>(
  entry: ExtensionConfig,
  twins: readonly Twin[],
): Twin | undefined {
  const distance = (twin: Twin) =>
    (stricterThan(entry, twin.entry) ? 2 : 0) + (stricterThan(twin.entry, entry) ? 1 : 0);
  return twins.toSorted((a, b) => distance(a) - distance(b))[0];
}

function allowList(entry: ExtensionConfig): string[] | undefined {
  const { available_tools: tools } = entry;
  return tools?.length ? tools.filter((tool) => offers(entry, tool)) : undefined;
}

function offers({ available_tools, excluded_tools }: ExtensionConfig, tool: string): boolean {
  return (
    (!available_tools?.length || available_tools.includes(tool)) && !excluded_tools?.includes(tool)
  );
}
