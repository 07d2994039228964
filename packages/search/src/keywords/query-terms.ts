import { stem } from 'porter2';
import { STOP_WORDS } from './stop-words.js';
import { type Terms, termsOf } from './terms.js';

/** Values that a request quotes for the tool to work on, by the word for their kind. */
const VALUES = [
  ['url', /\bhttps?:\/\/[!-~]+/g],
  ['email', /(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+/g],
  ['file', /(?<!\S)(?:[~.]{0,2}\/|[A-Z]:\\)[!-~]+\.\w{1,5}\b/g],
] as const;
const VALUE_WEIGHT = 0.3;
const WORD_PAIR = /\b([a-z]{2,}) (?=([a-z]{2,})\b)/g;

/** The terms of a request. What kind of value it quotes says more than the words inside the value. */
export function queryTerms(query: string): Terms {
  const values: string[] = [];
  const prose = VALUES.reduce(
    (text, [kind, pattern]) =>
      text.replace(pattern, (value) => {
        values.push(value);
        return ` ${kind} `;
      }),
    query,
  );
  const terms = termsOf(prose, 'query');
  for (const term of termsOf(values.join(' '), 'query').keys()) {
    if (!terms.has(term)) terms.set(term, VALUE_WEIGHT);
  }
  return terms;
}

/** Each two neighbouring words as one, so that `screen shot` meets `screenshot`. */
export function compoundsOf(query: string): string[] {
  return [...query.toLowerCase().matchAll(WORD_PAIR)].flatMap(([, first = '', second = '']) =>
    STOP_WORDS.has(first) || STOP_WORDS.has(second) ? [] : stem(first + second),
  );
}
