import type { Command, OptionValues } from 'commander';
import type { ServerFlags } from '../one-off.js';
import { collect } from './collect.js';

/** Lets a command name a server that is in no config. `operands` is for its usage line. */
export function withServer(command: Command, operands: string): Command {
  return command
    .usage(`[options] ${operands} [-- <server command...>]`)
    .allowExcessArguments()
    .option('--url <url>', 'use the server at this address, and no config')
    .option('-H, --header <header>', 'for --url, as "Name: value"; repeatable', collect)
    .option('-e, --env <NAME[=value]>', 'a variable for the server command; repeatable', collect);
}

/** A command's own operands, and its options with the server's command line if one follows `--`. */
export function readWords(command: Command): {
  words: string[];
  flags: OptionValues & ServerFlags;
} {
  const { args, registeredArguments: declared } = command;
  const line: string[] = Reflect.get(command.parent ?? command, 'rawArgs');
  const tail = line.includes('--') ? line.slice(line.indexOf('--') + 1) : [];
  const before = args.length - tail.length;
  const takesPairs = declared.some(({ variadic }) => variadic);
  // `--` may also just end the options, as in `call -- TOOL` and `call TOOL -- -key=value`.
  const isServer =
    before >= declared.filter(({ required }) => required).length &&
    tail.every((word, index) => word === args[before + index]) &&
    tail.some((word) => !takesPairs || word.indexOf('=') < 1);
  const words = isServer ? args.slice(0, before) : args;
  if (!takesPairs && words.length > declared.length)
    command.error(
      `error: too many arguments for '${command.name()}'. A server's command goes after --.`,
    );
  return { words, flags: { ...command.optsWithGlobals(), ...(isServer && { command: tail }) } };
}
