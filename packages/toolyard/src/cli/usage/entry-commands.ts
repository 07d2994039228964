import { Argument, type Command } from 'commander';
import type { Session } from '../session.js';
import { whole } from './numbers.js';

/** The commands that show and change what is configured. */
export function addEntryCommands(program: Command, session: Session): void {
  program.commandsGroup('Choose extensions:');
  program
    .command('config')
    .description('show the config as it is understood, with secrets masked; starts nothing')
    .action(async () => (await import('../../commands/config.js')).config(session));
  program
    .command('secret')
    .description(
      'keep a secret for env_keys, or a caller\'s credential; "set" reads it from a hidden prompt or standard input',
    )
    .addArgument(new Argument('<action>').choices(['set', 'check', 'delete']))
    .argument('<name>')
    .action(async (action, name) =>
      (await import('../../commands/secret.js')).secret(session, action, name),
    );
  program
    .command('login')
    .description('log in to an HTTP extension with OAuth')
    .argument('<name>', 'the extension')
    .option('--port <port>', 'the port on which to wait for the browser', whole(1, 65_535))
    .option('--forget', 'delete the saved login instead')
    .action(async (name, options) =>
      (await import('../../commands/login.js')).login(session, name, options),
    );
}
