import type { ListedTool } from '@toolyard/core';
import { notForFactor } from './keywords/document.js';
import type { KeywordIndex } from './keywords/keyword-index.js';
import type { Closeness } from './semantic-index.js';

/** A tool that was found. */
export interface ToolMatch {
  tool: ListedTool;
  /** From 0 to 1, higher is better. Comparable only within one query. */
  score: number;
}

const KEYWORD_SHARE = 0.35;
// Most small embedding models know English only, and give other scripts cosines that are noise.
const KEYWORD_SHARE_OTHER_SCRIPTS = 0.7;
const OTHER_SCRIPT = /(?!\p{sc=Latin})\p{L}/u;

/** The best `size` tools of an index. `closeness`, in the index's order, adds meaning to keywords. */
export function shortlist(
  index: KeywordIndex,
  query: string,
  size: number,
  closeness?: readonly Closeness[],
): ToolMatch[] {
  const terms = index.read(query);
  const keywords = index.score(terms);
  const share = OTHER_SCRIPT.test(query) ? KEYWORD_SHARE_OTHER_SCRIPTS : KEYWORD_SHARE;
  const named = index.placesNamed(query);
  const best: ToolMatch[] = [];
  let bar = 0;
  for (let place = 0; place < keywords.length; place++) {
    let score = keywords[place] ?? 0;
    const meaning = closeness?.[place];
    if (meaning) score = fuse(score, meaning, share);
    if (named.length > 0 && named.includes(place)) score = 0.9 + score / 10;
    if (score <= bar) continue;
    const tool = index.tools[place];
    const document = index.documents[place];
    if (!tool || !document) continue;
    score *= notForFactor(document, terms);
    if (score <= bar) continue;
    best.splice(best.findLastIndex((match) => match.score >= score) + 1, 0, { tool, score });
    if (best.length > size) best.pop();
    bar = best[size - 1]?.score ?? 0;
  }
  return best;
}

function fuse(keywords: number, { purpose, notFor }: Closeness, keywordShare: number): number {
  const closeness = Math.min(Math.max(purpose, 0), 1);
  const score = keywordShare * keywords + (1 - keywordShare) * closeness;
  return notFor > closeness ? score * (closeness / notFor) : score;
}
