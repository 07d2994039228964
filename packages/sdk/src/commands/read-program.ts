import { type Arguments, otherReadings, readArguments } from './arguments.js';
import type { Invocation } from './command-reading.js';
import { guessRuns, textsIn } from './guess-runs.js';
import { knownProgram } from './known-programs.js';
import { listed, lookUp, type Program, programName, type Run, type Scope } from './program.js';
import { textsOf, type Word } from './word.js';

/** One program, what it runs for certain, what it may run, and how those would run. */
interface ProgramReading {
  invocation: Invocation;
  runs: Run[];
  guesses: Run[];
  inner: Scope;
}

/** Reads one program's arguments by its entry in the tables, and says what it runs in turn. */
export function readProgram(words: readonly Word[], scope: Scope): ProgramReading {
  const [first = { text: '' }, ...rest] = words;
  const around = { env: scope.env, folders: scope.folders, foundIn: scope.foundIn };
  const entry = knownProgram(first.text);
  if (!entry) {
    const args = { flags: new Map(), doubtful: [], operands: textsOf(rest) };
    const invocation = { program: programName(first.text), known: false, ...args, ...around };
    return { invocation, runs: [], guesses: guessRuns(words, () => true), inner: scope };
  }
  const { name, program, args } = withSubcommand(entry.name, entry.program, rest);
  const flagsIn = (list?: string) => args.flags.filter((it) => listed(list).includes(it.name));
  // In `server env A=1`, nothing follows that could be given the variable.
  const isIdle = scope.foundIn !== 'command' && args.operands.length + args.doubtful.length === 0;
  const assignments = [
    ...(isIdle ? [] : args.assignments).map((word) => ({ value: word, words: [word] })),
    ...flagsIn(program.assignFlags).filter(({ value }) => value.text.includes('=')),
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
    ...scope,
    env: { ...scope.env, ...Object.fromEntries(assignments.map((it) => [it.name, it.value])) },
    folders: [...scope.folders, ...flagsIn(program.folderFlags).map(({ value }) => value.text)],
  };
  const flags = new Map<string, string[]>();
  for (const { name: flag, value } of args.flags) {
    flags.set(flag, [...(flags.get(flag) ?? []), value.text]);
  }
  const texts = { doubtful: textsOf(args.doubtful), operands: textsOf(args.operands) };
  const invocation = { program: name, known: true, flags, ...texts, ...around };
  const guesses = [
    ...textsIn(first),
    ...(program.runsNothing ? [] : guessesIn(words, args, program, runs)),
  ];
  return { invocation, runs, guesses, inner };
}

/** Searches the arguments that a known program does not run for certain. */
function guessesIn(words: readonly Word[], args: Arguments, program: Program, runs: Run[]): Run[] {
  const ran = runs.flatMap((run) =>
    'command' in run ? run.command : 'script' in run ? run.script : [],
  );
  const taken = new Set(ran.flatMap((word) => [word, word.source?.outer]));
  // A flag's value, a variable's and the name of a package may hold a command, but start none.
  const values = [
    ...args.flags.flatMap((flag) => (flag.words.length > 1 ? flag.value : [])),
    ...args.assignments,
    ...(program.mixed && program.switches !== undefined ? args.operands : []),
  ];
  const held = values.filter((word) => !taken.has(word)).flatMap(textsIn);
  // A rule of the program's own accounts for all its arguments.
  if (program.runs && ran.length > 0) return held;
  for (const word of [words[0], ...values]) taken.add(word);
  const flagged = args.flags.filter(({ name }) => listed(program.assignFlags).includes(name));
  for (const word of flagged.flatMap((flag) => flag.words)) taken.add(word);
  return [...held, ...guessRuns(words, (word) => !taken.has(word))];
}

/** A subcommand's own word is left out, and the flags on both sides of it are read together. */
function withSubcommand(
  name: string,
  { subcommands = {}, groups, ...program }: Program,
  words: readonly Word[],
): { name: string; program: Program; args: Arguments } {
  const { valued, scriptFlags, assignFlags, folderFlags, switches, mixed, assigns } = program;
  const args = readArguments(words, {
    valued: listed(valued, scriptFlags, assignFlags, folderFlags),
    switches: switches === undefined ? undefined : listed(switches),
    mixed,
    assigns,
  });
  const leading = [...args.doubtful, ...args.operands.slice(0, 1)];
  const group = leading.find(({ text }) => listed(groups).includes(text));
  for (const word of group ? words.slice(words.indexOf(group)) : leading) {
    const sub = lookUp(subcommands, word.text);
    if (!sub) continue;
    const [from, to] = [words.indexOf(group ?? word), words.indexOf(word)];
    const rest = words.toSpliced(from, to - from + 1);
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
