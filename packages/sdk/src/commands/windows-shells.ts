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
    const asArguments = isAmbiguous && words.length === 1 ? [] : byArgument;
    return [asArguments, ...[...joined].map((it) => tokensOf(it).map(unquoted))].flatMap(
      commandsOf,
    );
  };
  return ({ all: given }) => {
    const all = decoded(given);
    const text = textsOf(all).join(' ');
    const sets = [...text.matchAll(/(?:\bset\s+"?|\$env:)(\w+)\s*\+?=/gi)];
    return [
      ...sets.map(([, name = '']) => ({ assignment: { name, words: [] } })),
      ...linesOf(all, flag).flatMap(readLine),
    ];
  };
}

/** PowerShell's `-EncodedCommand` is `-Command` in base64 of UTF-16. */
function decoded(all: readonly Word[]): readonly Word[] {
  const at = all.findIndex(({ text }) => /^-(e|ec|en|enc\w*)$/i.test(text));
  const encoded = all[at + 1]?.text ?? '';
  if (at < 0 || all.length !== at + 2 || !/^([a-z\d+/]{4})+([a-z\d+/]{2,3}={1,2})?$/i.test(encoded))
    return all;
  if (all.slice(0, at).some(({ text }) => /^[-/]([ck]|command|f|file)$/i.test(text))) return all;
  const bytes = Uint8Array.from(atob(encoded.replace(/=+$/, '')), (it) => it.charCodeAt(0));
  return [{ text: '-Command' }, { text: new TextDecoder('utf-16le').decode(bytes) }];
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
