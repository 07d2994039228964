import type { ActivityItem, Happening } from '../protocol.js';

/** How many items of each kind the server keeps, and the page too. */
export const MOST_OF_A_KIND = 500;

const SEVERE = ['error', 'critical', 'alert', 'emergency'];

/** True for a call that went wrong. One that was cancelled did not. */
export function hasFailed({ outcome }: { outcome: string }): boolean {
  return outcome !== 'ok' && outcome !== 'CANCELLED';
}

/** An item makes room only among its own kind, so no flood of routine ones erases a failure. */
export function kindOf(item: Happening): string {
  if (item.kind === 'call' && hasFailed(item)) return 'failed call';
  if (item.kind === 'status' && item.message) return 'crash';
  if (item.kind === 'log' && SEVERE.includes(item.level)) return 'logged error';
  return item.kind;
}

/** Leaves out all but the latest items of each kind. Both lists have the oldest first. */
export function latestOfEachKind(items: readonly ActivityItem[]): ActivityItem[] {
  const counts = new Map<string, number>();
  const kept = items.toReversed().filter((item) => {
    const count = (counts.get(kindOf(item)) ?? 0) + 1;
    counts.set(kindOf(item), count);
    return count <= MOST_OF_A_KIND;
  });
  return kept.reverse();
}
