import { type Command, Help } from 'commander';

const START = `
To move your desktop's MCP clients to one shared set of servers:
  toolyard import            copy their servers into toolyard.yaml
  toolyard install cursor    point a client at them; repeat for each`;

const EPILOGUE = `
Examples:
  toolyard add files -- npx -y @modelcontextprotocol/server-filesystem ~/notes
  toolyard list
  toolyard describe files__read_text_file
  toolyard call files__read_text_file path=todo.md
  toolyard logs files --follow

"toolyard COMMAND --help" shows a command's arguments and options.
Without --config, the config is $TOOLYARD_CONFIG, then ./toolyard.yaml, then
toolyard.yaml in Toolyard's home ($TOOLYARD_HOME, or ~/.toolyard).
Exit status: 0 success, 1 an extension, tool or check failed, 2 wrong usage or
a file that cannot be read.`;

/** A command in a list: its summary, or else its description up to the details after a semicolon. */
export function summaryOf(command: Command): string {
  return command.summary() || command.description().replace(/;.*/s, '');
}

/** Makes the program's own help an overview: one line for each command, and the options after them. */
export function configureHelp(program: Command): void {
  program
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => command.name(),
      subcommandDescription: summaryOf,
      formatHelp: (command, help) =>
        command.parent
          ? Help.prototype.formatHelp.call(help, command, help)
          : overview(command, help),
    })
    .showHelpAfterError('Run it with --help to see the usage.');
}

function overview(program: Command, help: Help): string {
  const nameWidth = help.longestSubcommandTermLength(program, help);
  const visible = help.visibleCommands(program);
  const groups = help.groupItems([...program.commands], visible, (one) => one.helpGroup());
  const commands = [...groups].flatMap(([heading, members]) => {
    const lines = members.map((one) =>
      help.formatItem(one.name(), nameWidth, summaryOf(one), help),
    );
    return help.formatItemList(heading, lines, help);
  });
  const optionWidth = help.longestOptionTermLength(program, help);
  const options = help
    .visibleOptions(program)
    .map((one) => help.formatItem(one.flags, optionWidth, one.description, help));
  const usage = `Usage: ${help.commandUsage(program)}`;
  return [
    usage,
    '',
    program.description(),
    START,
    '',
    ...commands,
    'Options:',
    ...options,
    EPILOGUE,
    '',
  ].join('\n');
}
