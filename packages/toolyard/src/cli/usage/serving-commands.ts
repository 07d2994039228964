import type { Command } from 'commander';
import type { Session } from '../session.js';
import { whole } from './numbers.js';

/** The commands that offer extensions to clients. */
export function addServingCommands(program: Command, session: Session): void {
  program.commandsGroup('Serve:');
  program
    .command('serve')
    .description('offer all extensions as one MCP server, on stdio or HTTP')
    .option('--http <port>', 'serve at /mcp on this port; 0 takes a free one', whole(0, 65_535))
    .option('--host <address>', 'the address to bind; any but loopback needs gateway.tokens')
    .option('--search', 'offer search_tools and call_tool in place of the whole list')
    .action(async (options) => (await import('../../commands/serve.js')).serve(session, options));
  program
    .command('mcp')
    .description('serve one builtin extension on stdio')
    .argument('<builtin>', 'developer or memory')
    .action(async (name) => (await import('../../commands/mcp.js')).mcp(session, name));
}
