import { nearNames } from '@toolyard/core';

/** A word without its letter case, width and separators. */
export function fold(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

/** The known word of which this one is probably a misspelling. */
export function nearMiss(word: string, known: readonly string[]): string | undefined {
  const folded = fold(word);
  const alike = known.filter((other) => Math.abs(fold(other).length - folded.length) <= 2);
  return alike.find((other) => fold(other) === folded) ?? nearNames(word, alike)[0];
}
