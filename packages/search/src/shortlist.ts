import type { ListedTool } from '@toolyard/core';
import { notForFactor } from './keywords/document.js';
import type { KeywordIndex } from './keywords/keyword-index.js';
import type { Closeness } from './semantic-index.js';

/** A tool that was found. */
export interface ToolMatch {
  /** The tool as the caller's list has it. */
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
  for (const place of named) keywords.set(place, keywords.get(place) ?? 0);
  const best: (ToolMatch & { place: number })[] = [];
  // Without embeddings only the tools that match are visited, so a rare word costs little.
  for (const place of (closeness ?? keywords).keys()) {
    let score = keywords.get(place) ?? 0;
    const meaning = closeness?.[place];
    if (meaning) score = fuse(score, meaning, share);
    if (named.includes(place)) score = 0.9 + score / 10;
    if (!beats(score, place, best[size - 1])) continue;
    const tool = index.tools[place];
    const document = index.documents[place];
    if (!tool || !document) continue;
    score *= notForFactor(document, terms);
    const above = best.findLastIndex((match) => !beats(score, place, match));
    best.splice(above + 1, 0, { tool, score, place });
    if (best.length > size) best.pop();
  }
  return best.map(({ tool, score }) => ({ tool, score }));
}

/** Equal scores keep the order of the list. */
function beats(score: number, place: number, rival?: { score: number; place: number }): boolean {
  if (!rival) return score > 0;
  return score > rival.score || (score === rival.score && place < rival.place);
}

function fuse(keywords: number, { purpose, notFor }: Closeness, keywordShare: number): number {
  const closeness = Math.min(Math.max(purpose, 0), 1);
  const score = keywordShare * keywords + (1 - keywordShare) * closeness;
  return notFor > closeness ? score * (closeness / notFor) : score;
}
