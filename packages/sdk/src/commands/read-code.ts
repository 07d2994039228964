import { nameIn, SEPARATORS } from './guess-runs.js';
import { isSought, knownProgram } from './known-programs.js';
import type { Run } from './program.js';

/** How many words after a program's name are taken for its arguments. */
const REACH = 24;
const NOT_AN_ARGUMENT = /^([:=+\\]+|-{0,2}args?:?)$/;

/**
 * The commands that may stand in a text which is no shell script, such as JSON or Python. It goes by
 * words alone, so nothing can be cut out of what it finds.
 */
export function readCode(text: string): Run[] {
  const words = text
    .replace(/--?args?=/g, ' ')
    .split(SEPARATORS)
    .filter((word) => word && !NOT_AN_ARGUMENT.test(word));
  return words.flatMap((word, at): Run[] => {
    const variable = /^(\w+)=./.exec(word)?.[1];
    if (variable && knownProgram(words[at + 1] ?? '')) {
      return [{ assignment: { name: variable, words: [] } }];
    }
    const program = nameIn(word);
    if (!isSought(program)) return [];
    const command = [program, ...words.slice(at + 1, at + 1 + REACH)];
    return [{ command: command.map((it) => ({ text: it })) }];
  });
}
