import type { Command } from 'commander';
import { CLIENT_NAMES } from '../../clients/clients.js';
import type { Session } from '../session.js';

/** The commands that move a desktop's clients to one set of servers. */
export function addClientCommands(program: Command, session: Session): void {
  program.commandsGroup('Set up your clients:');
  program
    .command('import')
    .description(
      'copy the servers of your MCP clients into toolyard.yaml, and their secrets into the secret store',
    )
    .argument(
      '[client|file...]',
      `files, or clients: ${CLIENT_NAMES.join(', ')}; default: every client that is found`,
    )
    .option('--dry-run', 'show the change, and make none')
    .option('-y, --yes', "do not ask; a project's file is still imported only if it is named")
    .action(async (sources, options) =>
      (await import('../../commands/import.js')).importServers(session, sources, options),
    );
}
