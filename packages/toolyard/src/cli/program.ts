import { readFileSync } from 'node:fs';
import { Argument, Command, InvalidArgumentError } from 'commander';
import * as z from 'zod';
import type { Session } from './session.js';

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
    .option('-c, --config <file>', "toolyard.yaml, or another MCP client's config file")
    .option('--json', 'print the result as JSON')
    .option('-v, --verbose', 'show the logs of extensions')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Run it with --help to see the usage.')
    .addHelpText('after', EPILOGUE)
    .exitOverride()
    .hook('preAction', (_, command) => session.configure(command.optsWithGlobals()));

  program
    .command('list')
    .description('start the extensions and list their tools')
    .action(async () => (await import('../commands/list.js')).list(session));
  program
    .command('call')
    .description('call one tool, starting only what it needs')
    .argument('<tool>', 'its public name, as "toolyard list" shows it')
    .argument(
      '[key=value...]',
      "arguments, typed by the tool's schema; a.b=1 nests, and a repeated key makes a list",
    )
    .option('--args <json>', 'arguments as a JSON object; key=value adds to them')
    .option('--fields <a,b>', 'keep only these fields of the structured result', (list) =>
      list.split(','),
    )
    .option(
      '--timeout <seconds>',
      'give up after this long without an answer or progress',
      positive,
    )
    .action(async (tool, pairs, options) =>
      (await import('../commands/call.js')).call(session, tool, pairs, options),
    );
  program
    .command('search')
    .description('find the tools that fit a request')
    .argument('<query...>')
    .option('--limit <n>', 'how many at most', whole(1, 1000), 5)
    .option('--semantic', 'add embeddings to the keywords')
    .action(async (words, options) =>
      (await import('../commands/search.js')).search(session, words.join(' '), options),
    );
  program
    .command('run')
    .description('plan the calls that some tools need, and run them')
    .argument('[tool|key=value...]', 'the target tools, and the inputs at hand')
    .option('--args <json>', 'inputs as a JSON object')
    .option('--ask <text>', 'let the configured model choose the targets and inputs')
    .option('--dry-run', 'show the plan and call nothing')
    .option('--mermaid', 'draw the plan as a Mermaid graph')
    .action(async (words, options) =>
      (await import('../commands/run.js')).run(session, words, options),
    );
  program
    .command('serve')
    .description('offer all extensions as one MCP server, on stdio or HTTP')
    .option('--http <port>', 'serve at /mcp on this port; 0 takes a free one', whole(0, 65_535))
    .option('--host <address>', 'the address to bind; any but loopback needs gateway.tokens')
    .option('--search', 'offer search_tools and call_tool in place of the whole list')
    .action(async (options) => (await import('../commands/serve.js')).serve(session, options));
  program
    .command('playground')
    .description('see and try the extensions in a browser; with no config, the samples')
    .option('--samples', 'run the samples although there is a config')
    .option('--port <port>', 'the port on 127.0.0.1; by default a free one', whole(0, 65_535))
    .option('--no-open', 'open no browser')
    .action(async (options) =>
      (await import('../commands/playground.js')).playground(session, options),
    );
  program
    .command('config')
    .description('show the config as it is understood, with secrets masked; starts nothing')
    .action(async () => (await import('../commands/config.js')).config(session));
  program
    .command('doctor')
    .description('start each extension and say what is wrong, and how to mend it')
    .action(async () => (await import('../commands/doctor.js')).doctor(session));
  program
    .command('check')
    .description('ask OSV whether a launch command would install malware; runs nothing')
    .usage('[options] -- <command...>')
    .argument('<command...>')
    .action(async (command) => (await import('../commands/check.js')).check(session, command));
  program
    .command('approve')
    .description('show the pinned tools whose definitions changed, and approve them')
    .argument('[tools...]', 'only these')
    .option('-y, --yes', 'approve without asking')
    .action(async (tools, options) =>
      (await import('../commands/approve.js')).approve(session, tools, options),
    );
  program
    .command('secret')
    .description(
      'keep a secret for env_keys, or a caller\'s credential; "set" reads it from a hidden prompt or standard input',
    )
    .addArgument(new Argument('<action>').choices(['set', 'check', 'delete']))
    .argument('<name>')
    .action(async (action, name) =>
      (await import('../commands/secret.js')).secret(session, action, name),
    );
  program
    .command('login')
    .description('log in to an HTTP extension with OAuth')
    .argument('<name>', 'the extension')
    .option('--port <port>', 'the port on which to wait for the browser', whole(1, 65_535))
    .option('--forget', 'delete the saved login instead')
    .action(async (name, options) =>
      (await import('../commands/login.js')).login(session, name, options),
    );
  program
    .command('rollout')
    .description('show canary rollouts, or end one')
    .addArgument(
      new Argument('[action]')
        .choices(['status', 'promote', 'rollback', 'reset'])
        .default('status'),
    )
    .argument('[name]', 'a rollout or a plugin; for "promote" also plugin@version')
    .action(async (action, name) =>
      (await import('../commands/rollout.js')).rollout(session, action, name),
    );
  program
    .command('mcp')
    .description('serve one builtin extension on stdio')
    .argument('<builtin>', 'developer or memory')
    .action(async (name) => (await import('../commands/mcp.js')).mcp(session, name));
  program
    .command('new')
    .description('write a new transport package or plugin')
    .addArgument(new Argument('<kind>').choices(['transport', 'plugin']))
    .argument('<name>', "a transport's type, or a plugin's namespace.name")
    .argument('[folder]', 'where to write it; by default a new folder of that name')
    .action(async (kind, name, folder) =>
      (await import('../commands/new.js')).scaffold(session, kind, name, folder),
    );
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

function positive(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

function whole(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
