const MAX_LENGTH = 1000;
const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\[pP]\{[^}]*\}|\\u[\da-fA-F]{4}|\\x[\da-fA-F]{2}|\\.|\((?:\?(?:<?[=!]|<\w+>|:))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gsu;
const QUANTIFIER = /^(?:[*+?]|\{(\d+)(?:,\d*)?\})/;
const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const CANDIDATES = ['a', 'A', '1', ...ASCII];

/**
 * A text that probably matches a regular expression, with each `*` and `+` repeated `repeats` times.
 * It takes the first alternative and passes over lookarounds. The expression itself is never run.
 */
export function patternSample(pattern: string, repeats = 1): string {
  const tokens = pattern.slice(0, MAX_LENGTH).match(TOKEN) ?? [];

  function group(): string {
    const alternatives: string[][] = [[]];
    for (let token = tokens.shift(); token && token !== ')'; token = tokens.shift()) {
      const pieces = alternatives.at(-1) ?? [];
      const quantifier = QUANTIFIER.exec(token);
      if (token === '|') alternatives.push([]);
      else if (quantifier) {
        const times = token.startsWith('?') ? 0 : Number(quantifier[1] ?? repeats);
        pieces.push((pieces.pop() ?? '').repeat(Math.min(times, MAX_LENGTH)).slice(0, MAX_LENGTH));
      } else if (token.startsWith('(')) {
        const inside = group();
        pieces.push(/[=!]$/.test(token) ? '' : inside);
      } else pieces.push(characterFor(token));
    }
    return (alternatives[0] ?? []).join('').slice(0, MAX_LENGTH);
  }

  return group();
}

function characterFor(token: string): string {
  if (/^(?:[$^]|\\[bB])$/.test(token)) return '';
  if (!/^[.[\\]/.test(token)) return token;
  try {
    const one = new RegExp(token, /\\p\{/i.test(token) ? 'u' : '');
    const named = [...token.matchAll(/\\u([\da-f]{4})/gi)].map(([, code = '']) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    );
    return [...CANDIDATES, ...named, ...token].find((character) => one.test(character)) ?? '';
  } catch {
    // The class is of another language's syntax, and the check of the example will tell.
    return '';
  }
}
