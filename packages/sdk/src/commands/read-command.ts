import type { CommandReading } from './command-reading.js';
import { cutAssignments } from './cut-assignments.js';
import { Walk } from './walk.js';

/**
 * Reads a program and its arguments through wrappers and shell scripts, and runs nothing. Arguments
 * that it does not understand are searched for commands. Whatever is past a limit is reported as unread.
 */
export async function readCommand(command: readonly string[]): Promise<CommandReading> {
  const words = command.map((text) => ({ text }));
  const walk = new Walk();
  await walk.follow({ command: words }, { env: {}, folders: [], foundIn: 'command' }, 0);
  const { invocations, assignments, unread } = walk;
  return {
    invocations,
    assigned: [...new Set(assignments.map(({ name }) => name))],
    unread,
    without: (names) =>
      cutAssignments(
        words,
        assignments.filter(({ name }) => names.includes(name)),
      ),
  };
}
