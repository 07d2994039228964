import { type CommandReading, readCommand } from '@toolyard/sdk/commands';

/** A command without its blocked assignments. */
export interface CleanedCommand {
  command: string[];
  /** The variables that were cut out. */
  dropped: string[];
  /** Those that the command may still set, because they cannot be cut out safely. */
  stuck: string[];
}

/** Cuts blocked assignments out of a command, and leaves the rest as it is. */
export async function cleanCommand(
  given: readonly string[],
  blocks: (name: string) => boolean,
): Promise<CleanedCommand> {
  const before = await readCommand(given);
  const dropped = before.assigned.filter(blocks);
  const command = before.without(dropped);
  const after = dropped.length > 0 ? await readCommand(command) : before;
  return { command, dropped, stuck: [...new Set(mayBeSet(after))].filter(blocks) };
}

/** In what was not understood, whatever looks like an assignment counts as one. */
function mayBeSet({ assigned, unread }: CommandReading): string[] {
  const suspects = unread
    .flatMap(({ text }) => text.replace(/['"\\]/g, '').match(/[\w@:-]+(\+?=)?/g) ?? [])
    .filter((word) => word.endsWith('='))
    .map((word) => word.replace(/^-[iv]*S|\+?=$/g, ''));
  return [...assigned, ...suspects];
}
