import type { Assignment } from './cut-assignments.js';
import { isSought, knownProgram } from './known-programs.js';
import type { Run } from './program.js';
import { tailOf, type Word } from './word.js';

/** How far a row of `A=1` is followed to see whether a program comes after it. */
const MAX_ASSIGNMENTS = 32;
const ASSIGNMENT = /^(\w[\w@:-]*)=/;
const ENV_FLAG = /^(-e|-E|--(set-?)?env(ironment|-var)?)(=|$)/;
const LIST_FLAG = /^-[\w-]*(allow|permit|deny|denied|block|forbid|(white|black)-?list)[\w-]*$/i;
/** What parts the words of a shell line, of JSON and of most code. Escapes around it go with it. */
export const SEPARATORS = /(?:(?<!\\)\\+)?["'`\s,;&|()[\]{}<>]\\*/;

/** Tells `NODE_OPTIONS` from the `path` of `path=/my data`, which is some program's own setting. */
export function looksLikeVariable(name: string): boolean {
  return /_|^[A-Z\d]+$|^Path$/.test(name);
}

/**
 * What a program may run or set with arguments that are not understood. Only words in `open` are
 * looked at, and a command runs from its program's name to the end.
 */
export function guessRuns(words: readonly Word[], open: (word: Word) => boolean): Run[] {
  const lastProgram = words.findLastIndex(({ text }) => knownProgram(text));
  return words.flatMap((word, at): Run[] => {
    if (!open(word) || isListOfNames(word.text, words[at - 1]?.text)) return [];
    const assignment = assignmentAt(words, at, lastProgram > at);
    return [...(assignment ? [{ assignment }] : []), ...commandAt(words, at), ...textsIn(word)];
  });
}

/** `--allowed-commands npm,npx,git` names programs, and starts none of them. */
function isListOfNames(text: string, before = ''): boolean {
  const [, flag = before, list = text] = /^(-[\w-]+)=(.*)/s.exec(text) ?? [];
  const names = list.split(',');
  return (
    LIST_FLAG.test(flag) &&
    names.length > 1 &&
    names.every((name) => /^[\s["']*\w[\w.-]*[\s\]"']*$/.test(name))
  );
}

/** The texts in one argument that may be a command line: itself, or what follows `--flag=`. */
export function textsIn(word: Word): Run[] {
  const pieces = word.text.split(SEPARATORS);
  if (pieces.length === 1) return [];
  // The path of a program may have spaces.
  if (isSought(word.text) && /[/\\]/.test(pieces.at(-1) ?? '')) pieces.pop();
  const matters = (piece: string) =>
    isSought(nameIn(piece)) ||
    piece.split('=').some((name, at, all) => at < all.length - 1 && looksLikeVariable(name));
  if (!pieces.some(matters)) return [];
  const key = /^[\w.-]+=/.exec(word.text)?.[0];
  if (key === undefined) return [{ text: word }];
  const value = { text: tailOf(word, key.length) };
  if (key.startsWith('-')) return [value];
  return isSought(nameIn(pieces[0] ?? '')) ? [{ text: word }, value] : [{ text: word }];
}

/** The program that ends a word such as `--command=npx` or `exec:npx`. */
export function nameIn(text: string): string {
  if (/^https?:/.test(text.slice(text.lastIndexOf('=') + 1))) return '';
  return text.slice(Math.max(...['=', ':', '!', '#'].map((mark) => text.lastIndexOf(mark))) + 1);
}

function commandAt(words: readonly Word[], at: number): Run[] {
  const word = words[at];
  const name = nameIn(word?.text ?? '');
  if (!word || !isSought(name) || (at === 0 && name === word.text)) return [];
  const rest = words.slice(at + 1);
  // In `--command npx --args "-y X"`, only that program knows how the words are put together.
  if (/^--?args?(=|$)/.test(rest[0]?.text ?? '')) {
    return [{ code: [name, ...rest.map(({ text }) => text)].join(' ') }];
  }
  const program = name === word.text ? word : tailOf(word, word.text.length - name.length);
  return [{ command: [program, ...rest] }];
}

/** `--env A=1`, `--setenv A 1`, or an `A=1` that is followed by what may be a program. */
function assignmentAt(
  words: readonly Word[],
  at: number,
  programFollows: boolean,
): Assignment | undefined {
  const before = words[at - 1]?.text ?? '';
  const text = words[at]?.text ?? '';
  const after = words[at + 1]?.text ?? '';
  const take = (count: number) => words.slice(at, at + count);
  const flag = ENV_FLAG.exec(text)?.[0];
  if (flag) {
    const attached = flag.endsWith('=');
    const value = attached ? text.slice(flag.length) : after;
    const name = ASSIGNMENT.exec(value)?.[1];
    if (name) return isLine(value) ? undefined : { name, words: take(attached ? 1 : 2) };
    if (attached || !programFollows) return undefined;
    // After `--env A`, the next word is A's value for some programs and not for others.
    return { name: value, words: flag === '--setenv' ? take(3) : [] };
  }
  const name = ASSIGNMENT.exec(text)?.[1];
  if (!name || at === 0 || ENV_FLAG.test(before) || isLine(text)) return undefined;
  // It may be the value of the flag before it, which would then take the next word.
  if (/^-(?!-$)[^=]*$/.test(before)) return programFollows ? { name, words: [] } : undefined;
  const next = words.slice(at + 1, at + MAX_ASSIGNMENTS).find((it) => !ASSIGNMENT.test(it.text));
  return /^(--$|[\w./~$])/.test(next?.text ?? '') || (!next && programFollows)
    ? { name, words: take(1) }
    : undefined;
}

/** Whether `A=1 b` is more likely a command line than one value with spaces. */
function isLine(text: string): boolean {
  return (
    /\s/.test(text) &&
    text
      .split(/\s+/)
      .slice(1)
      .some((it) => knownProgram(it))
  );
}
