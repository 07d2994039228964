import { stem } from 'porter2';
import { STOP_WORDS } from './stop-words.js';
import { THESAURUS } from './thesaurus.js';

/** How often each term occurs. A weaker sign, such as one Chinese character, counts as a fraction. */
export type Terms = Map<string, number>;

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー';
const RUN = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, 'gu');
const WORD_BREAK = /(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)/u;
const CONTRACTION = /(?:n['’]t|['’](?:s|m|d|re|ve|ll))\b/gi;
const CHARACTER_WEIGHT = 0.3;
const LONG_WORD_LENGTHS = [3, 4];

/** Splits prose or a name into stemmed words, and scripts without spaces into character pairs. */
export function termsOf(text: string, kind: 'tool' | 'query' = 'tool'): Terms {
  const terms: Terms = new Map();
  const add = (term: string, weight = 1) => terms.set(term, (terms.get(term) ?? 0) + weight);
  for (const [run, unspaced] of text.normalize('NFKC').replace(CONTRACTION, '').matchAll(RUN)) {
    if (unspaced) {
      let previous = '';
      for (const character of run) {
        const empty = STOP_WORDS.has(character);
        if (!empty) add(character, CHARACTER_WEIGHT);
        if (previous && !(empty && STOP_WORDS.has(previous))) add(previous + character);
        previous = character;
      }
      for (const word of longWordsOf(run)) add(word);
      continue;
    }
    const parts = run.split(WORD_BREAK);
    // In a query, `PowerPoint` is one word, and must not outweigh the others as three.
    const weight = kind === 'query' ? 1 / parts.length : 1;
    // The whole is kept beside its parts, so that `GitHub` meets `github`.
    for (const part of parts.length > 1 ? [...parts, run] : parts) {
      const word = withoutAccents(part.toLowerCase());
      if (!STOP_WORDS.has(word)) add(stem(word), weight);
    }
  }
  return terms;
}

/** A name as the words that a person would write. */
export function spellOut(name: string): string {
  return name
    .split(WORD_BREAK)
    .join(' ')
    .replace(/[\s_.-]+/g, ' ')
    .trim();
}

/** The words of the thesaurus that a pair of characters is too short for. */
function* longWordsOf(run: string): Generator<string> {
  for (const length of LONG_WORD_LENGTHS) {
    for (let start = 0; start + length <= run.length; start++) {
      const word = run.slice(start, start + length);
      if (THESAURUS.has(word)) yield word;
    }
  }
}

function withoutAccents(word: string): string {
  return /^\w*$/.test(word) ? word : word.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
}
