import { Argument, type Command } from 'commander';
import type { Session } from '../session.js';
import { whole } from './numbers.js';

const SAVING = ['secret', 'login', 'approve', 'rollout', 'add', 'import'];

/** The commands that offer extensions to clients. */
export function addServingCommands(program: Command, session: Session): void {
  program.commandsGroup('Serve to clients:');
  program
    .command('serve')
    .description('offer all extensions as one MCP server, on stdio or HTTP')
    .option('--http <port>', 'serve at /mcp on this port; 0 takes a free one', whole(0, 65_535))
    .option('--host <address>', 'the address to bind; any but loopback needs gateway.tokens')
    .option('--search', 'offer search_tools and call_tool in place of the whole list')
    .option('--code', 'offer search_tools and run_code, so that a model calls tools from scripts')
    .option('--daemon', 'share the extensions with other clients, and start the daemon if need be')
    .action(async (options) => (await import('../../commands/serve.js')).serve(session, options));
  program
    .command('daemon')
    .description('keep the extensions running, for all commands and clients to share')
    .addArgument(new Argument('<action>').choices(['start', 'stop', 'status']))
    .option('--all', 'with stop or status: the daemons of all configs')
    .action(async (action, options) =>
      (await import('../../commands/daemon.js')).daemon(session, action, options),
    );
  // A daemon sees a changed config for itself, but not a change in what these commands save.
  program.hook('postAction', async (_, command) => {
    const [name, [first]] = [command.name(), command.args];
    const onlyLooks = { secret: 'check', rollout: 'status' }[name] === (first ?? 'status');
    if (!SAVING.includes(name) || onlyLooks || command.opts().dryRun) return;
    const { announceChange } = await import('../../daemon/client/announce.js');
    const change = name === 'login' ? { login: first, caller: session.caller } : {};
    await announceChange(change, (text) => session.output.warn(text));
  });
  program
    .command('mcp')
    .description('serve one builtin extension on stdio')
    .argument('<builtin>', 'developer or memory')
    .action(async (name) => (await import('../../commands/mcp.js')).mcp(session, name));
}
