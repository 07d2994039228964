import { tailOf, type Word } from './word.js';

/** How many flags that are not known are read both ways. */
export const MAX_DOUBTFUL = 32;

/** The flags of one program. */
export interface Grammar {
  valued: readonly string[];
  /** Without it, every flag that takes no value is a switch. */
  switches: readonly string[] | undefined;
  mixed?: boolean;
  assigns?: boolean;
}

/** One use of a flag. */
export interface Flag {
  name: string;
  value: Word;
  /** The words that hold it and nothing else: none, if it shares one with other flags. */
  words: readonly Word[];
  /** The index of the first argument after it. */
  next: number;
}

/** A program's arguments, sorted out. */
export interface Arguments {
  all: readonly Word[];
  flags: Flag[];
  /** The `NAME=value` words before the operands, if the program takes any. */
  assignments: Word[];
  /** Words after a flag that is not known: each is either its value or an operand. */
  doubtful: Word[];
  operands: Word[];
}

/** Sorts out arguments. Flags end at `--` and, unless `mixed`, at the first operand. */
export function readArguments(all: readonly Word[], grammar: Grammar): Arguments {
  const read: Arguments = { all, flags: [], assignments: [], doubtful: [], operands: [] };
  let flagsEnded = false;
  let at = 0;
  for (let word = all[at++]; word; word = all[at++]) {
    if (flagsEnded || !word.text.startsWith('-')) {
      const assigns = grammar.assigns && read.operands.length === 0 && word.text.includes('=');
      (assigns ? read.assignments : read.operands).push(word);
      flagsEnded ||= !assigns && !grammar.mixed;
      continue;
    }
    flagsEnded = word.text === '--';
    if (flagsEnded) continue;
    const { name, attached } = splitFlag(word, grammar);
    const following = attached ? undefined : all[at];
    const separate = grammar.valued.includes(name) ? following : undefined;
    if (separate) at++;
    const words = word.text.startsWith(name) ? [word, separate ?? []].flat() : [];
    read.flags.push({ name, value: attached ?? separate ?? { text: '' }, words, next: at });
    if (separate || !following || following.text.startsWith('-')) continue;
    if (following.text === 'true' || following.text === 'false') at++;
    else if (!isSwitch(name, grammar) && read.operands.length === 0) {
      read.doubtful.push(following);
      at++;
    }
  }
  return read;
}

/** What the operands would be if they began at each doubtful word. */
export function otherReadings({ all, doubtful }: Arguments): Word[][] {
  return doubtful.slice(0, MAX_DOUBTFUL).map((word) => all.slice(all.indexOf(word)));
}

/** Splits `--flag=value`, `-fvalue` and `-qf`, which is `-q -f`. */
function splitFlag(word: Word, { valued, switches }: Grammar): { name: string; attached?: Word } {
  const { text } = word;
  // npm and Go take a long flag with one dash.
  const [given = ''] = text.split('=');
  if (given.length > 3 && valued.includes(`-${given}`)) {
    return {
      name: `-${given}`,
      attached: given === text ? undefined : tailOf(word, given.length + 1),
    };
  }
  if (!text.startsWith('--') && !switches?.includes(text)) {
    const letters = /^-[a-zA-Z]*/.exec(text)?.[0] ?? '';
    const at = [...letters].findIndex((letter) => valued.includes(`-${letter}`));
    const value = tailOf(word, text[at + 1] === '=' ? at + 2 : at + 1);
    if (at > 0) return { name: `-${text[at]}`, attached: value.text ? value : undefined };
  }
  const equals = text.indexOf('=');
  if (equals < 0) return { name: text };
  return { name: text.slice(0, equals), attached: tailOf(word, equals + 1) };
}

function isSwitch(flag: string, { switches }: Grammar): boolean {
  if (!switches || switches.includes(flag) || /^(--no-|-\d+$)/.test(flag)) return true;
  return [...flag.slice(1)].every((letter) => switches.includes(`-${letter}`));
}
