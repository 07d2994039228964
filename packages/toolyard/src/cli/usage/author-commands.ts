import { Argument, type Command, Option } from 'commander';
import type { Session } from '../session.js';
import { readWords, withServer } from './server-options.js';

/** The commands for those who write extensions. */
export function addAuthorCommands(program: Command, session: Session): void {
  program.commandsGroup('Write your own:');
  program
    .command('new')
    .description('write a new transport package or plugin')
    .addArgument(new Argument('<kind>').choices(['transport', 'plugin']))
    .argument('<name>', "a transport's type, or a plugin's namespace.name")
    .argument('[folder]', 'where to write it; by default a new folder of that name')
    .addOption(
      new Option(
        '--template <name>',
        'for a transport: MCP over a connection (the default), or a request for each call',
      ).choices(['connection', 'request']),
    )
    .action(async (kind, name, folder, { template }) =>
      (await import('../../commands/new.js')).scaffold(session, kind, name, folder, template),
    );
  program
    .command('types')
    .description('print TypeScript declarations of the tools; with them, callTool is checked')
    .argument('[file]', 'write them there instead, as in src/tools.d.ts')
    .option('--check', 'write nothing, and fail if the file is out of date')
    .option('--dry-run', 'write nothing, and say whether the file would change')
    .action(async (file, options) =>
      (await import('../../commands/types.js')).types(session, file, options),
    );
  withServer(program.command('wire'), '[extension] [key=value...]')
    .description('show the messages to and from an extension')
    .argument('[extension]', 'the one to watch; it is started if it is not running')
    .argument('[key=value...]', 'arguments for --call')
    .option('--call <tool>', 'call this tool, by its own name or its public one')
    .option('--args <json>', 'arguments as a JSON object; key=value adds to them')
    .option('--restart', 'restart it in the daemon, to see its handshake')
    .option('-f, --follow', "go on until Ctrl-C, to see the calls of the daemon's other clients")
    .action(async (_, __, ___, command) => {
      const { words, flags } = readWords(command);
      return (await import('../../commands/wire.js')).wire(session, words, flags);
    });
}
