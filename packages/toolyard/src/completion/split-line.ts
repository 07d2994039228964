/** A command line up to the cursor. */
export interface Line {
  /** The finished words, without their quotes. */
  words: string[];
  /** The word at the cursor, which may be empty. */
  current: string;
  /** The quote that is still open, if one is. */
  quote: string | undefined;
}

/** Splits a line that may end anywhere, even inside quotes. Nothing in it is expanded or run. */
export function splitLine(text: string): Line {
  const words: string[] = [];
  let word: string | undefined;
  let quote: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const [character, next] = [text.charAt(at), text.charAt(at + 1)];
    if (character === '\\' && (!quote || (quote === '"' && '"\\$`'.includes(next)))) {
      at++;
      if (next !== '\n') word = (word ?? '') + next;
    } else if (quote ? character === quote : `'"`.includes(character)) {
      quote = quote ? undefined : character;
      word ??= '';
    } else if (quote || !/[ \t\n]/.test(character)) {
      word = (word ?? '') + character;
    } else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return { words, current: word ?? '', quote };
}
