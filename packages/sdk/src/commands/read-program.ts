import { type Arguments, otherReadings, readArguments } from './arguments.js';
import type { Invocation } from './command-reading.js';
import { listed, lookUp, type Program, programName, type Run, type Scope } from './program.js';
import { RUNNERS } from './runners.js';
import { textsOf, type Word } from './word.js';
import { WRAPPERS } from './wrappers.js';

/** Reads one program's arguments by its entry in the tables, and says what it runs in turn. */
export function readProgram(
  [first, ...rest]: readonly Word[],
  scope: Scope,
): { invocation: Invocation; runs: Run[]; inner: Scope } {
  const called = programName(first?.text ?? '');
  const entry = lookUp(WRAPPERS, called) ?? lookUp(RUNNERS, called);
  if (!entry) {
    const args = { flags: new Map(), doubtful: [], operands: textsOf(rest) };
    const invocation = { program: called, known: false, ...args, ...scope };
    return { invocation, runs: [], inner: scope };
  }
  const { name, program, args } = withSubcommand(entry.name, entry.program, rest);
  const flagsIn = (list?: string) => args.flags.filter((it) => listed(list).includes(it.name));
  const assignments = [
    ...args.assignments.map((word) => ({ value: word, words: [word] })),
    ...flagsIn(program.assignFlags),
  ].map(({ value: { text }, words }) => {
    const [variable = ''] = text.split('=');
    return { name: variable, value: text.slice(variable.length + 1), words };
  });
  const runs: Run[] = [
    ...assignments.map((assignment) => ({ assignment })),
    ...flagsIn(program.scriptFlags).map(({ value }) => ({ script: [value] })),
    ...commandsIn(args, program).map((command) => ({ command })),
    ...(program.runs?.(args) ?? []),
  ];
  const inner = {
    env: { ...scope.env, ...Object.fromEntries(assignments.map((it) => [it.name, it.value])) },
    folders: [...scope.folders, ...flagsIn(program.folderFlags).map(({ value }) => value.text)],
  };
  const flags = new Map<string, string[]>();
  for (const { name: flag, value } of args.flags) {
    flags.set(flag, [...(flags.get(flag) ?? []), value.text]);
  }
  const words = { doubtful: textsOf(args.doubtful), operands: textsOf(args.operands) };
  return { invocation: { program: name, known: true, flags, ...words, ...scope }, runs, inner };
}

/** A subcommand's own word is left out, and the flags on both sides of it are read together. */
function withSubcommand(
  name: string,
  { subcommands = {}, ...program }: Program,
  words: readonly Word[],
): { name: string; program: Program; args: Arguments } {
  const { valued, scriptFlags, assignFlags, folderFlags, switches, mixed, assigns } = program;
  const args = readArguments(words, {
    valued: listed(valued, scriptFlags, assignFlags, folderFlags),
    switches: switches === undefined ? undefined : listed(switches),
    mixed,
    assigns,
  });
  for (const word of [...args.doubtful, ...args.operands.slice(0, 1)]) {
    const sub = lookUp(subcommands, word.text);
    if (!sub) continue;
    const rest = words.toSpliced(words.indexOf(word), 1);
    return withSubcommand(`${name} ${sub.name}`, { ...program, ...sub.program }, rest);
  }
  return { name, program, args };
}

/** Every reading of where the wrapped command begins, the likeliest first. */
function commandsIn(args: Arguments, program: Program): Word[][] {
  const { all, operands } = args;
  const { runsAfter = [], runsAfterDashes } = program;
  const readings = [operands, ...otherReadings(args)];
  const commands = readings.flatMap((words) => runsAfter.map((own) => words.slice(own)));
  const dashes = all.findIndex(({ text }) => text === '--');
  if (runsAfterDashes && dashes >= 0) commands.push(all.slice(dashes + 1));
  return commands.filter((words, at) => commands.findIndex(([it]) => it === words[0]) === at);
}
