import { EntryFault } from '../problems.js';

const RUNNER =
  /(?:^|[/\\])(?:node|npx|npm|pnpm|yarn|bunx?|deno|uvx?|pipx|python[\d.]*|ruby|java|dotnet|docker|podman|env|(?:ba|z)?sh)$/i;
const PROGRAM = /\.(?:exe|cmd|bat|com|ps1|sh|py|[cm]?js)$/i;
const ARGUMENT = /^(?:--?\w|\.{0,2}[/\\]|~[/\\]|[A-Za-z]:[/\\]|[@$"']|\w+:\/\/)/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const PIECE =
  /\s+|"(?:\\"(?!\s*$)|[^"])*"|'[^']*'|\$\{\{[^{}]*\}\}|\$\{[^{}]*\}|\\[ "']|[^\s"'$\\]+|./gs;
/** No path is longer, in words, than this. */
const MAX_PATH_WORDS = 20;

/** A command, and the variables that were set in front of it. */
export interface CommandLine {
  words: string[];
  envs: Record<string, string>;
}

/** Splits a whole command line, but not one path that has spaces in it. */
export function readCommand(
  command: string,
  isFile: (path: string) => boolean,
  line?: number,
): CommandLine {
  const text = command.trim();
  if (!/[\s"']/.test(text) || isFile(text)) return { words: [text], envs: {} };
  const end = endOfPath(text, isFile);
  if (end !== undefined) {
    return { words: [text.slice(0, end), ...splitWords(text.slice(end), line)], envs: {} };
  }
  const words = splitWords(text, line);
  const count = Math.max(
    0,
    words.findIndex((word) => !ASSIGNMENT.test(word)),
  );
  const pairs = words.splice(0, count).map((word) => ASSIGNMENT.exec(word)?.slice(1) ?? []);
  return { words, envs: Object.fromEntries(pairs) };
}

/** Where the program's path ends, if the line begins with one that is not quoted. */
function endOfPath(text: string, isFile: (path: string) => boolean): number | undefined {
  const words = [...text.matchAll(/\S+/g)].slice(0, MAX_PATH_WORDS);
  const first = words[0]?.[0] ?? '';
  if (/^["']|\\$/.test(first) || ASSIGNMENT.test(first)) return undefined;
  const ends = words.map((word) => word.index + word[0].length);
  const isPath = /[/\\]/.test(first);
  const found = ends.findLast((end, index) => (isPath || index > 0) && isFile(text.slice(0, end)));
  if (found !== undefined || !isPath) return found;
  const guessed = ends.find((end, index) => {
    const path = text.slice(0, end);
    return RUNNER.test(path) || PROGRAM.test(path) || ARGUMENT.test(words[index + 1]?.[0] ?? '');
  });
  return guessed ?? text.length;
}

/** Splits at spaces outside quotes. A backslash escapes only a space or a quote, for Windows. */
export function splitWords(text: string, line?: number): string[] {
  const words: string[][] = [[]];
  for (const [piece] of text.matchAll(PIECE)) {
    if (/^\s/.test(piece)) words.push([]);
    else words.at(-1)?.push(unquote(piece, line));
  }
  return words.filter((pieces) => pieces.length > 0).map((pieces) => pieces.join(''));
}

function unquote(piece: string, line: number | undefined): string {
  if (piece === '"' || piece === "'") {
    throw new EntryFault('a quote in the command is not closed. Close it, or use "args".', line);
  }
  if (/^(?:&&|\|\|?|\d?>|<$)|;$/.test(piece)) {
    throw new EntryFault(
      'the command uses shell syntax, but no shell runs it. Use sh with the arguments -c and the line.',
      line,
    );
  }
  if (piece.startsWith('"')) return piece.slice(1, -1).replaceAll('\\"', '"');
  if (piece.startsWith("'")) return piece.slice(1, -1);
  return piece.length === 2 && piece.startsWith('\\') ? piece.slice(1) : piece;
}
