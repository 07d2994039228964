import type { ListedTool } from '@toolyard/core';
import type { KeywordIndex } from './keywords/keyword-index.js';
import type { Pause } from './pacer.js';
import type { Request } from './parts/read-request.js';
import { relevance } from './relevance.js';
import type { Closeness } from './semantic-index.js';
import { highest } from './vector-math.js';

/** A tool that was found. */
export interface ToolMatch {
  /** The tool as the caller's list has it. */
  tool: ListedTool;
  /** From 0 to 1, higher is better. Comparable only within one query. */
  score: number;
}

interface ShortlistOptions {
  size: number;
  closenessTo: ((text: string) => Closeness[]) | undefined;
  pause: Pause;
}

/** How well each tool fits one part of a request, and how much that part still needs a tool. */
interface Need {
  scores: Float32Array;
  best: number;
  weight: number;
}

interface Ranking {
  whole: Float32Array;
  wholeShare: number;
  needs: readonly Need[];
  /** Each tool's last score, or 0 once it is taken. Scores only fall, so few must be worked out again. */
  ceilings: Float32Array;
}

// What a part loses of its weight when its best tool is chosen.
const SERVED = 0.4;
// After this many choices the weights stay as they are, or they would dwindle to nothing.
const MAX_TURNS = 100;
// Scores above this are kept for a query that is a tool's exact name.
const NAMED = 0.9;

/**
 * The best `size` tools for a request. A tool scores by the whole request and by the part that it
 * fits best. They are chosen one at a time, and a part that has its tool gives way to the others.
 */
export async function shortlist(
  index: KeywordIndex,
  { query, isShort, parts }: Request,
  { size, closenessTo, pause }: ShortlistOptions,
): Promise<ToolMatch[]> {
  const whole = isShort
    ? relevance(index, query, { guess: true, closeness: closenessTo?.(query) })
    : new Float32Array(index.tools.length);
  const needs: Need[] = [];
  for (const { text, weight } of parts) {
    await pause();
    const scores = relevance(index, text, { guess: false, closeness: closenessTo?.(text) });
    needs.push({ scores, best: highest(scores), weight });
  }
  const wholeShare = isShort ? shareOfWhole(parts.length) : 0;
  const named = index.placesNamed(query).sort((a, b) => (whole[b] ?? 0) - (whole[a] ?? 0));
  const chosen = new Map(
    named.map((place) => [place, NAMED + (1 - NAMED) * Math.tanh(whole[place] ?? 0)]),
  );
  const ranking = {
    whole,
    wholeShare,
    needs,
    ceilings: new Float32Array(whole.length).fill(Infinity),
  };
  for (const place of named) ranking.ceilings[place] = 0;
  while (chosen.size < size) {
    const next = takeBest(ranking);
    if (!next) break;
    chosen.set(next.place, NAMED * Math.tanh(next.score));
    for (const need of chosen.size <= MAX_TURNS ? needs : []) {
      need.weight *= 1 - SERVED * ((need.scores[next.place] ?? 0) / need.best || 0) ** 2;
    }
    await pause();
  }
  return [...chosen].slice(0, size).flatMap(([place, score]) => {
    const tool = index.tools[place];
    return tool ? { tool, score } : [];
  });
}

/**
 * Parts alone would lose the subject of a request that says one thing at length, so the whole counts
 * for half. It counts for less beside many parts, where it says little about any one tool.
 */
function shareOfWhole(parts: number): number {
  return parts === 0 ? 1 : Math.min(0.5, 3 / parts);
}

function scoreOf({ whole, wholeShare, needs }: Ranking, place: number): number {
  let ofPart = 0;
  for (const { scores, weight } of needs) ofPart = Math.max(ofPart, weight * (scores[place] ?? 0));
  return Math.fround(wholeShare * (whole[place] ?? 0) + (1 - wholeShare) * ofPart);
}

/** Takes the best match that is left, if there is one. Equal scores keep the order of the list. */
function takeBest(ranking: Ranking): { place: number; score: number } | undefined {
  const { ceilings } = ranking;
  let place = -1;
  let score = 0;
  for (let at = 0; at < ceilings.length; at++) {
    if ((ceilings[at] ?? 0) <= score) continue;
    const now = scoreOf(ranking, at);
    ceilings[at] = now;
    if (now > score) [place, score] = [at, now];
  }
  if (place < 0) return undefined;
  ceilings[place] = 0;
  return { place, score };
}
