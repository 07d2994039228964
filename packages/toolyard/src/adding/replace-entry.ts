import type { ExtensionConfig } from '@toolyard/core';

const FILTERS = ['available_tools', 'excluded_tools'];
const CONFINEMENT = ['container', 'sandbox'];
/** Every new entry has its own. */
const ADDRESS = ['type', 'cmd', 'args', 'uri', 'sse_fallback'];

/**
 * The new entry under the restrictions of the one that it replaces, which `add` has no options for,
 * and what to tell the user of that. `old` is absent if it could not be read.
 */
export function inPlaceOf(
  old: ExtensionConfig | undefined,
  entry: ExtensionConfig,
): { entry: ExtensionConfig; note?: string; warning?: string } {
  if (!old) return { entry, warning: 'The old entry has an error, so none of its fields is kept.' };
  const { enabled, ...rest } = old;
  const fields = Object.entries(enabled === false ? old : rest).filter(
    ([field, value]) => entry[field] === undefined && !ADDRESS.includes(field) && !isEmpty(value),
  );
  const restricting = entry.type === 'stdio' ? [...FILTERS, ...CONFINEMENT] : FILTERS;
  // `false` lifts the config's container or sandbox, which was meant for the old program.
  const kept = fields.filter(([field, value]) => restricting.includes(field) && value !== false);
  const lost = fields.filter((it) => !kept.includes(it));
  const names = (all: typeof fields): string => all.map(([field]) => field).join(', ');
  return {
    entry: { ...entry, ...Object.fromEntries(kept) },
    ...(kept.length > 0 && { note: `Kept from the old entry: ${names(kept)}.` }),
    ...(lost.length > 0 && { warning: `Not kept from the old entry: ${names(lost)}.` }),
  };
}

function isEmpty(value: unknown): boolean {
  return value === undefined || (Array.isArray(value) && value.length === 0);
}
