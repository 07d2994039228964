import { Argument, type Command } from 'commander';
import type { Session } from '../session.js';

/** The commands for those who write extensions. */
export function addAuthorCommands(program: Command, session: Session): void {
  program.commandsGroup('Write your own:');
  program
    .command('new')
    .description('write a new transport package or plugin')
    .addArgument(new Argument('<kind>').choices(['transport', 'plugin']))
    .argument('<name>', "a transport's type, or a plugin's namespace.name")
    .argument('[folder]', 'where to write it; by default a new folder of that name')
    .action(async (kind, name, folder) =>
      (await import('../../commands/new.js')).scaffold(session, kind, name, folder),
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
}
