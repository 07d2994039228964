import { canonical } from './definition.js';
import type { PinSheet, Sighting } from './pin-sheet.js';

/** How many definitions of one extension wait for approval. Past that, the oldest is forgotten. */
const MOST_PENDING = 1000;

/** Those of an instance's tools whose definitions have not been approved. */
export function unapproved(sheet: PinSheet, seen: readonly Sighting[]): Sighting[] {
  const approved = new Set([
    ...sheet.tools.map(({ originalName, approved }) =>
      keyOf({ originalName, definition: approved }),
    ),
    ...(sheet.variants ?? []).filter((variant) => variant.approved).map(keyOf),
  ]);
  return seen.filter((sighting) => !approved.has(keyOf(sighting)));
}

/**
 * The sheet after seeing the tools of one instance. Others may rightly list other definitions, so
 * each is approved for itself, and none takes the place of another.
 */
export function withVariants(sheet: PinSheet, seen: readonly Sighting[]): PinSheet {
  const known = sheet.variants ?? [];
  const keys = new Set(known.map(keyOf));
  const added = unapproved(sheet, seen).filter((sighting) => !keys.has(keyOf(sighting)));
  if (added.length === 0) return sheet;
  const pending = [
    ...known.filter(({ approved }) => !approved),
    ...added.map((sighting) => ({ ...sighting, approved: false })),
  ];
  const variants = [...known.filter(({ approved }) => approved), ...pending.slice(-MOST_PENDING)];
  return { ...sheet, variants };
}

function keyOf({
  originalName,
  definition,
}: {
  originalName: string;
  definition: unknown;
}): string {
  return canonical([originalName, definition]);
}
