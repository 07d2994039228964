import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { Session } from './session.js';
import { addAuthorCommands } from './usage/author-commands.js';
import { addCheckingCommands } from './usage/checking-commands.js';
import { addClientCommands } from './usage/client-commands.js';
import { collect } from './usage/collect.js';
import { addEntryCommands } from './usage/entry-commands.js';
import { configureHelp } from './usage/help.js';
import { addServingCommands } from './usage/serving-commands.js';
import { addShellCommands } from './usage/shell-commands.js';
import { addToolCommands } from './usage/tool-commands.js';

const AS_CALLER = [
  'list',
  'describe',
  'types',
  'call',
  'task',
  'resources',
  'read',
  'prompts',
  'prompt',
  'search',
  'run',
  'exec',
  'wire',
  'doctor',
  'approve',
  'secret',
  'login',
];

/** The commands and their options. Each command's code is loaded only when it runs. */
export function buildProgram(session: Session): Command {
  const program = new Command('toolyard')
    .description('Runs MCP servers and other extensions, and offers their tools as one list.')
    .version(manifest.version, '-V, --version', "show Toolyard's version")
    .option(
      '-c, --config <file>',
      "toolyard.yaml, or another MCP client's config file; several are merged",
      collect,
    )
    .option('--json', 'print the result as JSON')
    .option('-v, --verbose', 'show the logs of extensions')
    .helpOption('-h, --help', 'show this help')
    .exitOverride()
    .hook('preAction', (_, command) => session.configure(command.optsWithGlobals()));

  configureHelp(program);
  addClientCommands(program, session);
  addEntryCommands(program, session);
  addToolCommands(program, session);
  addServingCommands(program, session);
  addCheckingCommands(program, session);
  addAuthorCommands(program, session);
  addShellCommands(program, session);
  for (const command of program.commands) {
    const name = command.name();
    if (!AS_CALLER.includes(name)) continue;
    command
      .option(
        '--caller <id>',
        name === 'secret' ? 'whose ${caller:NAME} it is' : 'act as this caller',
      )
      .option('--tenant <id>', "the caller's tenant");
    if (name !== 'secret') command.option('--roles <a,b>', "the caller's roles", addRoles);
  }
  return program;
}

function addRoles(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...list.split(',').flatMap((role) => role.trim() || [])];
}
