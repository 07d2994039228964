import { Argument, type Command, Option } from 'commander';
import type { Session } from '../session.js';
import { collect } from './collect.js';
import { needlessYes } from './needless-yes.js';
import { whole } from './numbers.js';

const ADD_FORMS = `
Forms:
  toolyard add files -- npx -y @modelcontextprotocol/server-filesystem ~/notes
  toolyard add docs https://example.com/mcp
  toolyard add [NAME] 'cursor://…'           an install link of Cursor, VS Code or Goose
  toolyard add [NAME] io.github.acme/weather  a server in the MCP Registry, or in $TOOLYARD_REGISTRY
  toolyard add weather                        choose among the registry's servers with that word`;

const EDITS = {
  remove: 'remove an extension from the config',
  enable: 'switch an extension on in the config',
  disable: 'switch an extension off in the config, and keep its entry',
} as const;

/** The commands that show and change what is configured. */
export function addEntryCommands(program: Command, session: Session): void {
  program.commandsGroup('Choose extensions:');
  program
    .command('add')
    .summary('add a server by its command, URL, install link or registry name')
    .description(
      'add a server by its command, URL, install link or name in the MCP Registry; tries it first',
    )
    .usage('[options] [name] <-- command… | url | link | registry-name>')
    .argument('[source...]')
    .option('-e, --env <name=value>', 'set a variable; a secret goes to the secret store', collect)
    .option(
      '-H, --header <name:value>',
      'send a header; a secret goes to the secret store',
      collect,
    )
    .option(
      '--secret <name>',
      'pass a variable from the secret store, and ask for it if it is not there',
      collect,
    )
    .option('--input <name=value>', 'answer a question of a link or of the registry', collect)
    .addOption(
      new Option('--via <way>', "how to run a registry's server").choices([
        'npm',
        'pypi',
        'remote',
        'oci',
      ]),
    )
    .option('--search <word>', 'only list the servers in the registry with this in their names')
    .option('--replace', 'replace the entry of that name')
    .option('--force', 'save it even if it does not start')
    .option('-y, --yes', "run a link's or the registry's command without asking")
    .option('--dry-run', 'show the change, and run and write nothing')
    .addHelpText('after', ADD_FORMS)
    .action(async (all: string[], options) => {
      // The parser does not say which words stood after `--`.
      const dashes = process.argv.indexOf('--');
      const command = dashes < 0 ? undefined : process.argv.slice(dashes + 1);
      const words = all.slice(0, all.length - (command?.length ?? 0));
      return (await import('../../commands/add.js')).add(session, words, command, options);
    });
  for (const action of ['remove', 'enable', 'disable'] as const) {
    program
      .command(action)
      .description(EDITS[action])
      .argument('<name>', 'the extension')
      .option('--dry-run', 'show the change, and write nothing')
      .addOption(needlessYes())
      .action(async (name, options) =>
        (await import('../../commands/edit-entry.js')).editEntry(session, action, name, options),
      );
  }
  program
    .command('lock')
    .summary('pin every package of the npx and uvx servers in toolyard.lock')
    .description(
      "resolve the packages of every npx and uvx server, check them for malware and pin them in toolyard.lock; runs no package's code",
    )
    .option('--update [name]', 'move to the newest versions, for all entries or for one')
    .addOption(
      new Option('--check', 'fail if the config and the lock disagree; needs no network').conflicts(
        'update',
      ),
    )
    .addOption(
      new Option(
        '--prune',
        'remove the installs that no lock uses and that are not running',
      ).conflicts(['update', 'check']),
    )
    .option('--dry-run', 'show the change, and write nothing')
    .action(async (options) =>
      options.prune
        ? (await import('../../commands/prune.js')).prune(session, options)
        : (await import('../../commands/lock.js')).lock(session, options),
    );
  program
    .command('config')
    .description('show the config as it is understood, with secrets masked; starts nothing')
    .action(async () => (await import('../../commands/config.js')).config(session));
  program
    .command('secret')
    .summary('keep an API key or password outside the config')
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
