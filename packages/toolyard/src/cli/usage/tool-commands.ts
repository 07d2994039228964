import type { Command } from 'commander';
import type { Session } from '../session.js';
import { positive, whole } from './numbers.js';

/** The commands that inspect and use what extensions offer. */
export function addToolCommands(program: Command, session: Session): void {
  program.commandsGroup('Inspect and call:');
  program
    .command('list')
    .description('start the extensions and list their tools')
    .action(async () => (await import('../../commands/list.js')).list(session));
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
      (await import('../../commands/call.js')).call(session, tool, pairs, options),
    );
  program
    .command('search')
    .description('find the tools that fit a request')
    .argument('<query...>')
    .option('--limit <n>', 'how many at most', whole(1, 1000), 5)
    .option('--semantic', 'add embeddings to the keywords')
    .action(async (words, options) =>
      (await import('../../commands/search.js')).search(session, words.join(' '), options),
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
      (await import('../../commands/run.js')).run(session, words, options),
    );
  program
    .command('playground')
    .description('see and try the extensions in a browser; with no config, the samples')
    .option('--samples', 'run the samples although there is a config')
    .option('--port <port>', 'the port on 127.0.0.1; by default a free one', whole(0, 65_535))
    .option('--no-open', 'open no browser')
    .action(async (options) =>
      (await import('../../commands/playground.js')).playground(session, options),
    );
}
