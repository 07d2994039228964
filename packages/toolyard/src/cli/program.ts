import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import * as z from 'zod';
import type { Session } from './session.js';
import { addAuthorCommands } from './usage/author-commands.js';
import { addCheckingCommands } from './usage/checking-commands.js';
import { addClientCommands } from './usage/client-commands.js';
import { addEntryCommands } from './usage/entry-commands.js';
import { addServingCommands } from './usage/serving-commands.js';
import { addToolCommands } from './usage/tool-commands.js';

const EPILOGUE = `
Examples:
  toolyard list --config claude_desktop_config.json
  toolyard call files__read_text_file path=README.md
  toolyard check -- npx -y some-mcp-server
  toolyard serve --http 8080

Without --config: $TOOLYARD_CONFIG, then ./toolyard.yaml, then toolyard.yaml in $TOOLYARD_HOME.
Exit status: 0 success, 1 an extension, tool or check failed, 2 wrong usage or an unreadable file.`;

const AS_CALLER = ['list', 'call', 'search', 'run', 'doctor', 'approve', 'secret', 'login'];

/** The commands and their options. Each command's code is loaded only when it runs. */
export function buildProgram(session: Session): Command {
  const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
  const program = new Command('toolyard')
    .description('Runs the extensions of an AI agent and offers their tools as one list.')
    .version(z.object({ version: z.string() }).parse(JSON.parse(manifest)).version)
    .option(
      '-c, --config <file>',
      "toolyard.yaml, or another MCP client's config file; several are merged",
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .option('--json', 'print the result as JSON')
    .option('-v, --verbose', 'show the logs of extensions')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Run it with --help to see the usage.')
    .addHelpText('after', EPILOGUE)
    .exitOverride()
    .hook('preAction', (_, command) => session.configure(command.optsWithGlobals()));

  addClientCommands(program, session);
  addEntryCommands(program, session);
  addToolCommands(program, session);
  addServingCommands(program, session);
  addCheckingCommands(program, session);
  addAuthorCommands(program, session);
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
