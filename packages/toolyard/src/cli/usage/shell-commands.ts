import { Argument, type Command } from 'commander';
import type { Session } from '../session.js';

const SETUP = `
To turn it on, add one line to your shell's start-up file:
  ~/.bashrc                    eval "$(toolyard completion bash)"
  ~/.zshrc, after compinit     eval "$(toolyard completion zsh)"
  ~/.config/fish/config.fish   toolyard completion fish | source`;

/** The commands that help with the command line itself. */
export function addShellCommands(program: Command, session: Session): void {
  const shell = () => new Argument('<shell>', 'your shell').choices(['bash', 'zsh', 'fish']);
  const load = () => import('../../commands/completion.js');
  program.commandsGroup('Get help:');
  program
    .command('completion')
    .description('print the script with which Tab completes commands and tools')
    .addArgument(shell())
    .addHelpText('after', SETUP)
    .action(async (name) => (await load()).completion(session, name));
  program
    .command('__complete', { hidden: true })
    .addArgument(shell())
    .argument('<line>')
    .argument('[replaced]')
    .action(async (name, line, replaced) =>
      (await load()).complete(session, program, name, line, replaced),
    );
  program.helpCommand('help [command]', 'show the options of a command');
}
