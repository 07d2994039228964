/** A word of a command, as the program gets it. */
export interface Word {
  text: string;
  /** Absent for the launch's own words, and for those that stand nowhere as they are. */
  source?: Source;
}

/** Where a word is written in the text of an outer one. */
export interface Source {
  outer: Word;
  start: number;
  end: number;
  /** How a new text of the word is written there, if it can be. */
  encode(text: string): string | undefined;
}

/** The texts of these words. */
export function textsOf(words: readonly Word[]): string[] {
  return words.map(({ text }) => text);
}

/** The end of a word, such as the value in `--flag=value`. */
export function tailOf(outer: Word, start: number): Word {
  const source = { outer, start, end: outer.text.length, encode: (text: string) => text };
  return { text: outer.text.slice(start), source };
}

/** Finds a range of the line that these words make when spaces join them, if one word holds it. */
export function locate(line: readonly Word[], start: number, end: number) {
  let offset = 0;
  for (const outer of line) {
    if (start >= offset && end <= offset + outer.text.length) {
      return { outer, start: start - offset, end: end - offset };
    }
    offset += outer.text.length + 1;
  }
  return undefined;
}
