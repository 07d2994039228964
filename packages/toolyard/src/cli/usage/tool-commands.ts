import { Argument, type Command } from 'commander';
import type { Session } from '../session.js';
import { positive, whole } from './numbers.js';
import { readWords, withServer } from './server-options.js';

const TOOL = 'its public name, as "toolyard list" shows it';
const SAVE = 'save images, audio and blobs there as new files';

/** The commands that inspect and use what extensions offer. */
export function addToolCommands(program: Command, session: Session): void {
  program.commandsGroup('Inspect and call:');
  withServer(program.command('list'), '[extension]')
    .description('start the extensions and list their tools')
    .argument('[extension]', 'start and list only this one')
    .action(async (_, __, command) => {
      const { words, flags } = readWords(command);
      return (await import('../../commands/list.js')).list(session, words[0], flags);
    });
  withServer(program.command('describe'), '<tool>')
    .description("show a tool's parameters, with an example of a call")
    .argument('<tool>', TOOL)
    .action(async (tool, _, command) =>
      (await import('../../commands/describe.js')).describe(
        session,
        tool,
        readWords(command).flags,
      ),
    );
  addCall(program, session);
  withServer(program.command('task'), '<action> <id>')
    .description('show, wait for or cancel a started task')
    .addArgument(new Argument('<action>').choices(['get', 'wait', 'cancel']))
    .argument('<id>', 'what "toolyard call --task" printed')
    .option('--timeout <seconds>', 'stop waiting after this long without a new status', positive)
    .option('--save <folder>', SAVE)
    .action(async (action, id, _, command) =>
      (await import('../../commands/task.js')).task(session, action, id, readWords(command).flags),
    );
  withServer(program.command('resources'), '[extension]')
    .description('list the resources and their templates')
    .argument('[extension]', 'start and list only this one')
    .action(async (_, __, command) => {
      const { words, flags } = readWords(command);
      return (await import('../../commands/resources.js')).resources(session, words[0], flags);
    });
  withServer(program.command('read'), '<uri>')
    .description('print a resource')
    .argument('<uri>')
    .option('--extension <name>', 'whose resource it is; starts only that one')
    .option('--save <folder>', 'save it there as a new file')
    .action(async (uri, _, command) =>
      (await import('../../commands/resources.js')).read(session, uri, readWords(command).flags),
    );
  withServer(program.command('prompts'), '[extension]')
    .description('list the prompts')
    .argument('[extension]', 'start and list only this one')
    .action(async (_, __, command) => {
      const { words, flags } = readWords(command);
      return (await import('../../commands/prompts.js')).prompts(session, words[0], flags);
    });
  withServer(program.command('prompt'), '<name> [key=value...]')
    .description('fill in a prompt and print its messages')
    .argument('<name>', 'its public name, as "toolyard prompts" shows it')
    .argument('[key=value...]', 'its arguments')
    .option('--save <folder>', SAVE)
    .action(async (name, _, __, command) => {
      const { words, flags } = readWords(command);
      return (await import('../../commands/prompts.js')).prompt(
        session,
        name,
        words.slice(1),
        flags,
      );
    });
  withPastedText(program.command('search'))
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
    .command('exec')
    .description('run a script that calls tools, in the sandbox of code mode')
    .argument('<file>', 'JavaScript or TypeScript with "await tools.NAME(args)"; - for stdin')
    .option('--save <folder>', SAVE)
    .action(async (file, options) =>
      (await import('../../commands/exec.js')).exec(session, file, options),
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

function addCall(program: Command, session: Session): void {
  const call = withServer(program.command('call'), '<tool> [key=value...]')
    .description('call one tool, starting only what it needs')
    .argument('<tool>', `${TOOL}; with --help, the tool is described`)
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
    .option('--save <folder>', SAVE)
    .option('--task', 'start it as a task and print its id, without waiting')
    .action(async (tool, _, { help }, command) => {
      const { words, flags } = readWords(command);
      if (help) return (await import('../../commands/describe.js')).describe(session, tool, flags);
      return (await import('../../commands/call.js')).call(session, tool, words.slice(1), flags);
    });
  // Once a tool is named, --help is about the tool.
  program.hook('preSubcommand', (_, command) => {
    if (command === call && asksAboutOperand(call, program.args.slice(1)))
      call.helpOption(false).option('-h, --help');
  });
}

function asksAboutOperand({ options }: Command, words: readonly string[]): boolean {
  const own = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  const takesValue = (word?: string) =>
    options.some(({ required, long, short }) => required && word && [long, short].includes(word));
  const rest = own.filter((_, index) => !takesValue(own[index - 1]));
  return rest.some((word) => /^(-h|--help)$/.test(word)) && rest.some((word) => word[0] !== '-');
}

/** Keeps a text that starts as a list or as front matter does from being taken for an option. */
function withPastedText(command: Command): Command {
  const parse = command.parseOptions.bind(command);
  command.parseOptions = (words) => parse(words.map((word) => word.replace(/^-+\s/, ' $&')));
  return command;
}
