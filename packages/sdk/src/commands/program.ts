import type { Arguments } from './arguments.js';
import type { Invocation } from './command-reading.js';
import type { Assignment } from './cut-assignments.js';
import type { Word } from './word.js';

/** How to read one program's arguments. Lists of flags are parted by white space. */
export interface Program {
  /** The flags that take a value. The three kinds below need not be repeated here. */
  valued?: string;
  /** The flags whose value is a shell script that it runs. */
  scriptFlags?: string;
  /** The flags whose value is `NAME=value`. */
  assignFlags?: string;
  /** The flags whose value is the folder to run in. */
  folderFlags?: string;
  /** The flags that take no value. If this is given, the word after any other flag is read both ways. */
  switches?: string;
  /** Whether flags may follow operands. */
  mixed?: boolean;
  /** Whether `NAME=value` words before the operands are variables for what it runs. */
  assigns?: boolean;
  /** It runs its operands as a command, after this many of its own. Several counts are all tried. */
  runsAfter?: readonly number[];
  /** Whether it runs what follows `--`. */
  runsAfterDashes?: boolean;
  /** Says what it runs, where the fields above cannot. */
  runs?(args: Arguments): Run[];
  /** Whether its arguments are only ever data. Else those that it does not run are searched. */
  runsNothing?: boolean;
  /** Words after which a subcommand may come later, as in `yarn workspace NAME add`. */
  groups?: string;
  /** Each inherits the other fields. */
  subcommands?: Programs;
}

/** Programs by name. A key lists the usual name and then its aliases. */
export type Programs = Readonly<Record<string, Program>>;

/** Something that a program runs or sets. */
export type Run =
  | { command: readonly Word[] }
  /** The words of a POSIX shell script are joined by spaces. `parameters` begins with `$0`. */
  | { script: readonly Word[]; parameters?: readonly Word[] }
  /** An argument that may be a command line. */
  | { text: Word }
  /** A text that may hold a command, but is no shell script. */
  | { code: string }
  /** It runs a `script` from its input, or `other` things that it reads from there or from a file. */
  | { input: 'script' | 'other' }
  | { assignment: Assignment };

/** What the words around a command have said about how it runs. */
export interface Scope extends Pick<Invocation, 'env' | 'folders' | 'foundIn'> {
  /** The argument that is being tried as a command line. */
  within?: string;
}

/** The items of such lists. */
export function listed(...lists: (string | undefined)[]): string[] {
  return lists.flatMap((list) => list?.match(/\S+/g) ?? []);
}

/** The entry for a name or alias, with its usual name. */
export function lookUp(programs: Programs, name: string) {
  const [key, program] = Object.entries(programs).find(([it]) => listed(it).includes(name)) ?? [];
  return program && { name: listed(key)[0] ?? name, program };
}

/** `npx` for `C:\node\NPX.CMD`, `pnpm` for `pnpm@9` and `python` for `python3.12`. */
export function programName(word: string): string {
  const file = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1);
  const [name = ''] = file.trim().toLowerCase().split(/@|==/);
  return name
    .replace(/\.(exe|cmd|bat|ps1|[cm]?js|pyz)$/, '')
    .replace(/^yarn-\d[\d.]*$/, 'yarn')
    .replace(/^(pythonw?|pyw?|pypy)[\d.]*$/, 'python')
    .replace(/^pip[\d.]*$/, 'pip');
}
