import type { ListedTool } from '@toolyard/core';
import type { Document, Fields } from './document.js';
import type { Segment } from './segment.js';
import type { Terms } from './terms.js';

const SATURATION = 1.5;
const LENGTH_EFFECT = 0.5;
const WEIGHTS: Fields = { name: 2, description: 1, parameters: 0.4 };
const MIN_PREFIX = 3;

/** The tools that hold one term, and how strongly each does, from 0 to 1. */
interface Hits {
  places: number[];
  strengths: number[];
  rarity: number;
}

/** BM25F over exactly one list of tools, so that a hidden tool cannot even sway a score. */
export class KeywordIndex {
  readonly tools: readonly ListedTool[];
  readonly documents: readonly Document[];
  readonly #segments: readonly Segment[];
  readonly #meanLengths: Fields;
  readonly #hits = new Map<string, Hits>();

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
    const known = [...query.keys()].some((term) => this.#hitsOf(term));
    return this.#scoreExactly(known ? query : this.#completions(query));
  }

  /** Where in `tools` those are that have exactly this public or original name. */
  placesNamed(name: string): number[] {
    let offset = 0;
    return this.#segments.flatMap(({ places, tools }) => {
      const place = places.get(name);
      offset += tools.length;
      return place === undefined ? [] : offset - tools.length + place;
    });
  }

  #scoreExactly(query: Terms): Float64Array {
    const scores = new Float64Array(this.tools.length);
    const found = [...query].flatMap(([term, count]) => {
      const hits = this.#hitsOf(term);
      return hits ? { ...hits, weight: hits.rarity * Math.min(count, Math.sqrt(count)) } : [];
    });
    const possible = found.reduce((sum, { weight }) => sum + weight, 0);
    for (const { places, strengths, weight } of found) {
      for (let i = 0; i < places.length; i++) {
        const place = places[i] ?? 0;
        scores[place] = (scores[place] ?? 0) + (weight / possible) * (strengths[i] ?? 0);
      }
    }
    return scores;
  }

  /** Gathered from the segments when a term is first asked for, so a new index costs little. */
  #hitsOf(term: string): Hits | undefined {
    const known = this.#hits.get(term);
    if (known) return known;
    const places: number[] = [];
    const strengths: number[] = [];
    let offset = 0;
    for (const { postings, tools } of this.#segments) {
      for (const { place, counts, lengths } of postings.get(term) ?? []) {
        const frequency = this.#frequency(counts, lengths);
        places.push(offset + place);
        strengths.push(frequency / (frequency + SATURATION));
      }
      offset += tools.length;
    }
    if (places.length === 0) return undefined;
    const rarity = Math.log(1 + (offset - places.length + 0.5) / (places.length + 0.5));
    const hits = { places, strengths, rarity };
    this.#hits.set(term, hits);
    return hits;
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
