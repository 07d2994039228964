import type { ListedTool } from '@toolyard/core';
import type { Document, Fields } from './document.js';
import type { Segment } from './segment.js';
import type { Terms } from './terms.js';

const SATURATION = 1.5;
const LENGTH_EFFECT = 0.5;
const WEIGHTS: Fields = { name: 2, description: 1, parameters: 0.4 };
const MIN_PREFIX = 3;

/** BM25F over exactly one list of tools, so that a hidden tool cannot even sway a score. */
export class KeywordIndex {
  readonly tools: readonly ListedTool[];
  readonly documents: readonly Document[];
  readonly #segments: readonly Segment[];
  readonly #meanLengths: Fields;

  constructor(segments: readonly Segment[]) {
    this.#segments = segments;
    this.tools = segments.flatMap((segment) => segment.tools);
    this.documents = segments.flatMap((segment) => segment.documents);
    const mean = (field: keyof Fields) =>
      this.documents.reduce((sum, { lengths }) => sum + lengths[field], 0) / this.tools.length || 1;
    this.#meanLengths = {
      name: mean('name'),
      description: mean('description'),
      parameters: mean('parameters'),
    };
  }

  /** A score for each of `tools`, from 0 to 1. Only if no whole word matches do prefixes count. */
  score(query: Terms): Float64Array {
    const scores = this.#scoreExactly(query);
    return scores.some(Boolean) ? scores : this.#scoreExactly(this.#completions(query));
  }

  #scoreExactly(query: Terms): Float64Array {
    const scores = new Float64Array(this.tools.length);
    let possible = 0;
    for (const [term, count] of query) {
      const lists = this.#segments.map((segment) => segment.postings.get(term));
      const holders = lists.reduce((sum, list) => sum + (list?.length ?? 0), 0);
      const rarity = Math.log(1 + (scores.length - holders + 0.5) / (holders + 0.5));
      const weight = rarity * (count > 1 ? Math.sqrt(count) : count);
      if (holders > 0) possible += weight;
      let offset = 0;
      for (const [index, segment] of this.#segments.entries()) {
        for (const { place, counts, lengths } of lists[index] ?? []) {
          const frequency = this.#frequency(counts, lengths);
          const gain = (weight * frequency) / (frequency + SATURATION);
          scores[offset + place] = (scores[offset + place] ?? 0) + gain;
        }
        offset += segment.tools.length;
      }
    }
    return possible > 0 ? scores.map((score) => score / possible) : scores;
  }

  #frequency(counts: Fields, lengths: Fields): number {
    const mean = this.#meanLengths;
    return (
      (WEIGHTS.name * counts.name) / dilution(lengths.name / mean.name) +
      (WEIGHTS.description * counts.description) /
        dilution(lengths.description / mean.description) +
      (WEIGHTS.parameters * counts.parameters) / dilution(lengths.parameters / mean.parameters)
    );
  }

  #completions(query: Terms): Terms {
    const prefixes = [...query.keys()].filter((term) => term.length >= MIN_PREFIX).slice(0, 3);
    const completions: Terms = new Map();
    for (const prefix of prefixes) {
      for (const segment of this.#segments) {
        for (const term of segment.postings.keys()) {
          if (term.startsWith(prefix)) completions.set(term, 1);
        }
      }
    }
    return completions;
  }
}

function dilution(relativeLength: number): number {
  return 1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength;
}
