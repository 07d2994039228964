import { notForFactor } from './keywords/document.js';
import type { KeywordIndex } from './keywords/keyword-index.js';
import type { Closeness } from './semantic-index.js';

const KEYWORD_SHARE = 0.45;
// Most small embedding models know English only, and give other scripts cosines that are noise.
const KEYWORD_SHARE_OTHER_SCRIPTS = 0.8;
const OTHER_SCRIPT = /(?!\p{sc=Latin})\p{L}/u;

/** How well each tool fits one text, in the index's order. `closeness` adds meaning to keywords. */
export function relevance(
  index: KeywordIndex,
  text: string,
  { guess, closeness }: { guess: boolean; closeness: readonly Closeness[] | undefined },
): Float32Array {
  const terms = index.read(text, { guess });
  const scores = index.score(terms);
  const share = OTHER_SCRIPT.test(text) ? KEYWORD_SHARE_OTHER_SCRIPTS : KEYWORD_SHARE;
  closeness?.forEach((meaning, place) => {
    scores[place] = fuse(scores[place] ?? 0, meaning, share);
  });
  for (const place of index.withNotFor) {
    const document = index.documents[place];
    if (document) scores[place] = (scores[place] ?? 0) * notForFactor(document, terms);
  }
  return scores;
}

function fuse(keywords: number, { purpose, notFor }: Closeness, keywordShare: number): number {
  const closeness = Math.min(Math.max(purpose, 0), 1);
  const score = keywordShare * keywords + (1 - keywordShare) * closeness;
  return notFor > closeness ? score * (closeness / notFor) : score;
}
