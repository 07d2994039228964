import type { Command } from 'commander';
import type { Session } from '../session.js';

/** The commands that move a desktop's clients to one set of servers. */
export function addClientCommands(program: Command, session: Session): void {
  program.commandsGroup('Set up your clients:');
}
