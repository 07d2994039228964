import { Argument, type Command } from 'commander';
import { CLIENT_NAMES } from '../../clients/clients.js';
import type { Session } from '../session.js';
import { needlessYes } from './needless-yes.js';

/** The commands that move a desktop's clients to one set of servers. */
export function addClientCommands(program: Command, session: Session): void {
  program.commandsGroup('Set up your clients:');
  program
    .command('import')
    .summary('copy the servers of your MCP clients into toolyard.yaml')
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
  program
    .command('install')
    .summary('have a client use Toolyard in place of its own servers')
    .description('point clients at the gateway, in place of the servers that were imported')
    .addArgument(new Argument('<clients...>').choices(CLIENT_NAMES))
    .option('--dry-run', 'show the change, and make none')
    .addOption(needlessYes())
    .action(async (clients, options) =>
      (await import('../../commands/install.js')).install(session, clients, options),
    );
  program
    .command('uninstall')
    .summary('give a client its own servers back')
    .description('give clients their own servers back, and keep later edits of their files')
    .addArgument(new Argument('<clients...>').choices(CLIENT_NAMES))
    .option('--dry-run', 'show the change, and make none')
    .addOption(needlessYes())
    .action(async (clients, options) =>
      (await import('../../commands/uninstall.js')).uninstall(session, clients, options),
    );
}
