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

// What a part loses of its weight when its best tool is chosen.
const SERVED = 0.4;
// Each choice by turns reads every part's scores again. Those after it keep the order they then have.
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
  while (chosen.size < size) {
    const scores = combine(whole, wholeShare, needs);
    for (const place of chosen.keys()) scores[place] = 0;
    const places = chosen.size < MAX_TURNS ? firstOf(scores) : allOf(scores);
    if (places.length === 0) break;
    for (const place of places) {
      chosen.set(place, NAMED * Math.tanh(scores[place] ?? 0));
      for (const need of needs) {
        need.weight *= 1 - SERVED * ((need.scores[place] ?? 0) / need.best || 0) ** 2;
      }
    }
    if (needs.length > 0) await pause();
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

function combine(whole: Float32Array, wholeShare: number, needs: readonly Need[]): Float32Array {
  const combined = new Float32Array(whole.length);
  for (const { scores, weight } of needs) {
    for (let i = 0; i < scores.length; i++) {
      const score = weight * (scores[i] ?? 0);
      if (score > (combined[i] ?? 0)) combined[i] = score;
    }
  }
  for (let i = 0; i < whole.length; i++) {
    combined[i] = wholeShare * (whole[i] ?? 0) + (1 - wholeShare) * (combined[i] ?? 0);
  }
  return combined;
}

/** The place of the best match, if there is one. Equal scores keep the order of the list. */
function firstOf(scores: Float32Array): number[] {
  const best = highest(scores);
  return best > 0 ? [scores.indexOf(best)] : [];
}

/** The places of all matches, best first. */
function allOf(scores: Float32Array): number[] {
  return [...scores.keys()]
    .filter((place) => (scores[place] ?? 0) > 0)
    .sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
}
