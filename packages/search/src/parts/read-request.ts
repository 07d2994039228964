import type { KeywordIndex } from '../keywords/keyword-index.js';
import type { Pause } from '../pacer.js';
import { highest } from '../vector-math.js';
import { type Part, partsOf } from './parts-of.js';

/** A query as the texts for which tools are ranked. */
export interface Request {
  query: string;
  /** Whether the query is short enough to be about one thing, and so is also ranked as a whole. */
  isShort: boolean;
  /** Empty if a short query has only one. */
  parts: readonly Part[];
  /** How many more parts there were, which matched the tools less well by keywords. */
  leftOut: number;
}

const MAX_SHORT = 1000;
const MAX_PARTS = 64;

/** Divides a query into parts. Of too many, it keeps the first, the last and the best matched. */
export async function readRequest(
  index: KeywordIndex,
  query: string,
  pause: Pause,
): Promise<Request> {
  const isShort = query.length <= MAX_SHORT;
  const all = await partsOf(query, pause);
  if (isShort && all.length < 2) return { query, isShort, parts: [], leftOut: 0 };
  const parts = all.length > MAX_PARTS ? await mostTelling(index, all, pause) : all;
  return { query, isShort, parts, leftOut: all.length - parts.length };
}

/** Every text of a request that is ranked. */
export function textsOf({ query, isShort, parts }: Request): string[] {
  return [...(isShort ? [query] : []), ...parts.map(({ text }) => text)];
}

async function mostTelling(
  index: KeywordIndex,
  parts: readonly Part[],
  pause: Pause,
): Promise<Part[]> {
  const rated: { part: Part; score: number }[] = [];
  for (const part of parts) {
    await pause();
    const score = part.weight * highest(index.score(index.read(part.text, { guess: false })));
    rated.push({ part, score });
  }
  rated.sort((a, b) => Number(b.part.isEdge) - Number(a.part.isEdge) || b.score - a.score);
  const kept = new Set(rated.slice(0, MAX_PARTS).map(({ part }) => part));
  return parts.filter((part) => kept.has(part));
}
