import type { ListedTool } from '@toolyard/core';
import type { Document, Fields } from './document.js';
import { NameShares } from './name-shares.js';
import { compoundsOf, queryTerms } from './query-terms.js';
import { rarityOf } from './rarity.js';
import type { Segment } from './segment.js';
import type { Terms } from './terms.js';
import { THESAURUS } from './thesaurus.js';
import { Vocabulary } from './vocabulary.js';

const SATURATION = 1.5;
const LENGTH_EFFECT = 0.3;
const WEIGHTS: Fields = { name: 2, description: 1, parameters: 0.4 };
const SYNONYM_WEIGHT = 0.7;
const GUESS_WEIGHT = 0.6;
// A longer request has enough words that do match, and its unknown ones are mostly names.
const MAX_TERMS_FOR_GUESSES = 4;
// Terms that no tool holds are remembered, as a request and its parts each ask for them.
const MAX_UNKNOWN = 100;

/** The tools that hold one term or a synonym, and how strongly each does, from 0 to 1. */
interface Hits {
  places: number[];
  strengths: number[];
  rarity: number;
}

/** BM25F over exactly one list of tools, so that a hidden tool cannot even sway a score. */
export class KeywordIndex {
  readonly tools: readonly ListedTool[];
  readonly documents: readonly Document[];
  /** The places of the tools that say what they are not for. */
  readonly withNotFor: readonly number[];
  readonly #segments: readonly Segment[];
  readonly #meanLengths: Fields;
  readonly #hits = new Map<string, Hits>();
  readonly #unknown = new Set<string>();
  readonly #names: NameShares;
  #vocabulary: Vocabulary | undefined;

  constructor(segments: readonly Segment[]) {
    this.#segments = segments;
    this.tools = segments.flatMap((segment) => segment.tools);
    this.documents = segments.flatMap((segment) => segment.documents);
    this.withNotFor = [...this.documents.keys()].filter((at) => this.documents[at]?.notFor.size);
    this.#names = new NameShares(segments, this.tools.length);
    const mean = (field: keyof Fields) =>
      this.documents.reduce((sum, { lengths }) => sum + lengths[field], 0) / this.tools.length || 1;
    this.#meanLengths = {
      name: mean('name'),
      description: mean('description'),
      parameters: mean('parameters'),
    };
  }

  /** A request's terms, with the words of this index that it may have split, cut short or misspelt. */
  read(query: string, { guess }: { guess: boolean }): Terms {
    const terms = queryTerms(query);
    const unknown = [...terms.keys()].filter((term) => !this.#hitsOf(term));
    for (const term of guess && terms.size <= MAX_TERMS_FOR_GUESSES ? unknown : []) {
      this.#vocabulary ??= new Vocabulary(this.#segments);
      const guesses = this.#vocabulary.near(term).filter((word) => !terms.has(word));
      for (const word of guesses) terms.set(word, GUESS_WEIGHT / guesses.length);
    }
    for (const compound of compoundsOf(query)) {
      if (this.#hitsOf(compound)) terms.set(compound, 1);
    }
    return terms;
  }

  /** Where in `tools` those are that have exactly this public or original name. */
  placesNamed(name: string): number[] {
    const found: number[] = [];
    let offset = 0;
    for (const { places, tools } of this.#segments) {
      const place = places.get(name);
      if (place !== undefined) found.push(offset + place);
      offset += tools.length;
    }
    return found;
  }

  /** A score for each tool, by its place in `tools`: 0 for no match, and about 1 for a full one. */
  score(query: Terms): Float32Array {
    const scores = new Float32Array(this.tools.length);
    const found = [...query].flatMap(([term, count]) => {
      const hits = this.#hitsOf(term);
      return hits
        ? { term, count, hits, weight: hits.rarity * Math.min(count, Math.sqrt(count)) }
        : [];
    });
    // As in a cosine, so that texts of any length compare. One more rare word is counted in, or a
    // text of one common word would be a full match for every tool that has it.
    const length = Math.hypot(rarityOf(1, this.tools.length), ...found.map(({ weight }) => weight));
    for (const { hits, weight } of found) {
      const { places, strengths } = hits;
      const share = weight / length;
      for (let i = 0; i < places.length; i++) {
        const place = places[i] ?? 0;
        scores[place] = (scores[place] ?? 0) + share * (strengths[i] ?? 0);
      }
    }
    // A name that is said in full doubles the score. Without this, a long description wins by
    // holding many of a request's incidental words.
    const names = this.#names.of(withSynonyms(found));
    for (let i = 0; i < scores.length; i++) {
      const said = names[i] ?? 0;
      scores[i] = (scores[i] ?? 0) * (0.5 + 0.5 * said * said);
    }
    return scores;
  }

  /** Gathered from the segments when a term is first asked for, so a new index costs little. */
  #hitsOf(term: string): Hits | undefined {
    const known = this.#hits.get(term);
    if (known || this.#unknown.has(term)) return known;
    const frequencies = this.#frequenciesOf(term);
    const literal = frequencies.size;
    const strengths = new Map<number, number>();
    for (const [place, frequency] of frequencies) strengths.set(place, saturate(frequency));
    for (const synonym of THESAURUS.get(term) ?? []) {
      for (const [place, frequency] of this.#frequenciesOf(synonym)) {
        const strength = SYNONYM_WEIGHT * saturate(frequency);
        if (strength > (strengths.get(place) ?? 0)) strengths.set(place, strength);
      }
    }
    if (strengths.size === 0) {
      if (this.#unknown.size >= MAX_UNKNOWN) this.#unknown.clear();
      this.#unknown.add(term);
      return undefined;
    }
    // A rare word for a common thing tells less than its own count suggests.
    const rarity = rarityOf((literal + strengths.size) / 2, this.tools.length);
    const hits = { places: [...strengths.keys()], strengths: [...strengths.values()], rarity };
    this.#hits.set(term, hits);
    return hits;
  }

  /** The weighted frequency of a term in each tool that holds it, by the tool's place. */
  #frequenciesOf(term: string): Map<number, number> {
    const frequencies = new Map<number, number>();
    let offset = 0;
    for (const { postings, tools } of this.#segments) {
      for (const { place, counts, lengths } of postings.get(term) ?? []) {
        frequencies.set(offset + place, this.#frequency(counts, lengths));
      }
      offset += tools.length;
    }
    return frequencies;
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
}

function withSynonyms(terms: readonly { term: string; count: number }[]): Terms {
  const said = new Map(terms.map(({ term, count }) => [term, count]));
  for (const { term, count } of terms) {
    const weight = SYNONYM_WEIGHT * Math.min(count, 1);
    for (const synonym of THESAURUS.get(term) ?? []) {
      said.set(synonym, Math.max(said.get(synonym) ?? 0, weight));
    }
  }
  return said;
}

function dilution(relativeLength: number): number {
  return 1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength;
}

function saturate(frequency: number): number {
  return frequency / (frequency + SATURATION);
}
