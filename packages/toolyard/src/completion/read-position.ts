import type { Argument, Command, Option } from 'commander';

/** Where in a command the cursor is. */
export interface Position {
  command: Command;
  /** The command's own options and those of the program. */
  options: Option[];
  /** The arguments before the cursor. */
  operands: string[];
  /** Each `--config`, as it was typed. */
  configs: string[];
  /** The option whose value comes next. */
  awaiting: Option | undefined;
  /** True after `--`. */
  isLiteral: boolean;
}

/** Follows the words after the program's name as its parser would, but runs no hook and refuses nothing. */
export function readPosition(program: Command, words: readonly string[]): Position {
  const position: Position = {
    command: program,
    options: optionsOf(program),
    operands: [],
    configs: [],
    awaiting: undefined,
    isLiteral: false,
  };
  for (const word of words) {
    const { command, options, operands, awaiting, isLiteral } = position;
    position.awaiting = undefined;
    if (awaiting) takeValue(position, awaiting, word);
    else if (isLiteral) operands.push(word);
    else if (word === '--') position.isLiteral = true;
    else if (/^-./.test(word)) {
      const { option, value } = splitOption(word, options);
      if (option && value !== undefined) takeValue(position, option, value);
      else if (option?.required) position.awaiting = option;
    } else {
      const inner = command.commands.find((one) => [one.name(), ...one.aliases()].includes(word));
      if (!inner || operands.length > 0) operands.push(word);
      else Object.assign(position, { command: inner, options: optionsOf(inner) });
    }
  }
  return position;
}

/** The option in `--name`, `--name=value`, `-n` or `-nvalue`. */
export function splitOption(
  word: string,
  options: readonly Option[],
): { option: Option | undefined; value: string | undefined } {
  const [, flag, value] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? /^(-.)(.+)?$/s.exec(word) ?? [];
  const option = options.find(({ long, short }) => flag && (long === flag || short === flag));
  return { option, value };
}

/** The argument that the next word belongs to. */
export function nextArgument({ command, operands }: Position): Argument | undefined {
  const last = command.registeredArguments.at(-1);
  return command.registeredArguments[operands.length] ?? (last?.variadic ? last : undefined);
}

function optionsOf(command: Command): Option[] {
  const help = command.createHelp();
  const inherited = command.parent ? optionsOf(command.parent) : [];
  const own = help.visibleOptions(command);
  return [...own, ...inherited.filter(({ long }) => !own.some((one) => one.long === long))];
}

function takeValue({ configs }: Position, option: Option, value: string): void {
  if (option.long === '--config') configs.push(value);
}
