import type { Argument, Command, Option } from 'commander';
import { summaryOf } from '../cli/usage/help.js';
import { CLIENTS } from '../clients/clients.js';
import type { KnownNames } from './known-names.js';
import { nextArgument, type Position, readPosition, splitOption } from './read-position.js';
import type { Line } from './split-line.js';

/** A whole word that could stand at the cursor. */
export interface Suggestion {
  name: string;
  description: string;
}

export interface Suggestions {
  words: Suggestion[];
  /** Whether the shell is to add file names. */
  files: boolean;
}

type Names = (configs: readonly string[]) => Promise<KnownNames>;

/** Commands whose `<name>` is that of an extension. Elsewhere, what a value is called says what it is. */
const NAMES_AN_EXTENSION = ['login', 'remove', 'enable', 'disable'];
const FILE_KINDS = ['file', 'folder', 'path', 'dir'];
/** A character that a terminal would act on or hide. */
const UNPRINTABLE = /[\p{C}\p{Zl}\p{Zp}]/u;

/** What could complete the word at the cursor, from the program's own declarations. */
export async function suggest(program: Command, line: Line, names: Names): Promise<Suggestions> {
  const programAt = line.words.findIndex((word) => !/^\w+=/.test(word));
  const position = readPosition(program, line.words.slice(programAt + 1));
  const { words, files } = await suggestAt(position, line.current, names);
  const fitting = words.filter(
    ({ name }) => name.startsWith(line.current) && !UNPRINTABLE.test(name),
  );
  return { words: [...new Map(fitting.map((word) => [word.name, word])).values()], files };
}

async function suggestAt(position: Position, current: string, names: Names): Promise<Suggestions> {
  const { command, options, operands, awaiting, isLiteral } = position;
  if (awaiting) return valuesOf(awaiting, position, current, names);
  if (current.startsWith('-') && !isLiteral) {
    const { option, value } = splitOption(current, options);
    if (!option || value === undefined || !current.startsWith('--'))
      return only(options.map(({ long, description }) => ({ name: `${long}`, description })));
    const { words, files } = await valuesOf(option, position, value, names);
    return {
      words: words.map((word) => ({ ...word, name: `${option.long}=${word.name}` })),
      files,
    };
  }
  if (command.commands.length > 0) {
    const commands = command.createHelp().visibleCommands(command);
    const isOpen = operands.length === 0 || `${operands}` === 'help';
    return only(
      isOpen ? commands.map((one) => ({ name: one.name(), description: summaryOf(one) })) : [],
    );
  }
  const argument = nextArgument(position);
  const found = argument ? await valuesOf(argument, position, current, names) : only([]);
  // What follows `--` is a command line of another program's.
  return isLiteral && found.words.length === 0 ? { words: [], files: true } : found;
}

async function valuesOf(
  target: Argument | Option,
  { command, operands, configs }: Position,
  current: string,
  names: Names,
): Promise<Suggestions> {
  if (target.argChoices) return only(target.argChoices.map((name) => ({ name, description: '' })));
  const kinds = kindsOf(target, command);
  const words: Suggestion[] = [];
  if (kinds.includes('client'))
    words.push(...CLIENTS.map(({ name, title }) => ({ name, description: title })));
  if (kinds.some((kind) => ['extension', 'tool', 'key=value'].includes(kind))) {
    const { extensions, tools } = await names(configs);
    if (kinds.includes('extension')) words.push(...extensions);
    if (kinds.includes('tool')) words.push(...tools);
    const named = kinds.includes('key=value')
      ? tools.filter(({ name }) => operands.includes(name))
      : [];
    for (const { name, description, values } of named.flatMap(({ parameters }) => parameters)) {
      if (current.startsWith(`${name}=`))
        words.push(...values.map((value) => ({ name: `${name}=${value}`, description: '' })));
      else if (!operands.some((operand) => operand.startsWith(`${name}=`)))
        words.push({ name: `${name}=`, description });
    }
  }
  const isFreeValue =
    kinds.includes('key=value') &&
    current.includes('=') &&
    !words.some(({ name }) => name.startsWith(current));
  return { words, files: isFreeValue || kinds.some((kind) => FILE_KINDS.includes(kind)) };
}

/** `[tools...]` has the kind `tool`, `--extension <name>` has `extension`, and `<client|file>` has two. */
function kindsOf(target: Argument | Option, command: Command): string[] {
  const name =
    'flags' in target ? (/[<[](.*?)\.*[>\]]/.exec(target.flags)?.[1] ?? '') : target.name();
  if (name === 'name' && 'flags' in target) return [target.name()];
  if (name === 'name' && NAMES_AN_EXTENSION.includes(command.name())) return ['extension'];
  return name.split('|').map((kind) => kind.replace(/s$/, ''));
}

function only(words: Suggestion[]): Suggestions {
  return { words, files: false };
}
