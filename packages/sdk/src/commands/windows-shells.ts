import type { Arguments } from './arguments.js';
import type { Run } from './program.js';
import { tailOf, textsOf, type Word } from './word.js';

/**
 * `cmd /c` and PowerShell join what follows `flag` into a line, in which `\` is no escape. They
 * quote by rules of their own, so only whole arguments can be cut out of it.
 */
export function windowsShell(flag: RegExp, token: RegExp): (args: Arguments) => Run[] {
  const tokensOf = (line: string): Word[] => (line.match(token) ?? []).map((text) => ({ text }));
  const unquoted = (word: Word): Word => {
    const text = word.text.replace(/^'(.*)'$/s, '$1').replace(/"|[\^`](?![\d"])|^@(?!.*\/)/g, '');
    return text === word.text ? word : { text };
  };
  const commandsOf = (tokens: readonly Word[]): Run[] => {
    const commands: Word[][] = [[]];
    for (const word of tokens) {
      if (/^[&|;()\n]$/.test(word.text)) commands.push([]);
      else commands.at(-1)?.push(word);
    }
    return commands.map((command) => ({ command }));
  };
  const readLine = (words: readonly Word[]): Run[] => {
    const byArgument = words.flatMap((word) => {
      if (/\s/.test(word.text)) return [word];
      const tokens = tokensOf(word.text);
      return (tokens.length === 1 ? [word] : tokens).map(unquoted);
    });
    // Whether a word with spaces is one argument or more of the line depends on the caller's quoting.
    const isAmbiguous = words.some(({ text }) => /[\s"']/.test(text));
    const line = textsOf(words).join(' ');
    const joined = isAmbiguous ? new Set([line.replace(/^"(.*)"$/s, '$1'), line]) : [];
    return [byArgument, ...[...joined].map((it) => tokensOf(it).map(unquoted))].flatMap(commandsOf);
  };
  return ({ all }) => {
    const text = textsOf(all).join(' ');
    const sets = [...text.matchAll(/(?:\bset\s+"?|\$env:)(\w+)\s*\+?=/gi)];
    return [
      ...sets.map(([, name = '']) => ({ assignment: { name, words: [] } })),
      ...linesOf(all, flag).flatMap(readLine),
    ];
  };
}

/**
 * The words after the flag. A word before it that is no flag may be an option's value, or already
 * the command, so the line is also read from there.
 */
function linesOf(all: readonly Word[], flag: RegExp): Word[][] {
  const at = all.findIndex(({ text }) => flag.test(text));
  const marker = all[at];
  const plain = all.findIndex(({ text }) => !/^[/-]\w+(:\w+)?$/.test(text));
  const early = plain >= 0 && (!marker || plain < at) ? [all.slice(plain)] : [];
  if (!marker) return early;
  const attached = tailOf(marker, flag.exec(marker.text)?.[0].length ?? 0);
  return [...early, [attached, ...all.slice(at + 1)].filter(({ text }) => text)];
}
