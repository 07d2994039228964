import { rarityOf } from './rarity.js';
import type { Segment } from './segment.js';
import type { Terms } from './terms.js';

/** The tools that have one word in their name, and how much of each name it is. */
interface Holders {
  places: number[];
  shares: number[];
}

/** Tells how much of each tool's name a request says. A rare word counts for more than `get`. */
export class NameShares {
  readonly #segments: readonly Segment[];
  readonly #size: number;
  readonly #holders = new Map<string, Holders>();
  readonly #rarities = new Map<string, number>();

  /** `size` is the number of tools in all the segments. */
  constructor(segments: readonly Segment[], size: number) {
    this.#segments = segments;
    this.#size = size;
  }

  /** From 0 to 1 for each tool, by its place. The words are kept, so give only known ones. */
  of(said: Terms): Float32Array {
    const sums = new Float32Array(this.#size);
    for (const [word, count] of said) {
      const { places, shares } = this.#holders.get(word) ?? this.#gather(word);
      for (let i = 0; i < places.length; i++) {
        const place = places[i] ?? 0;
        sums[place] = (sums[place] ?? 0) + Math.min(count, 1) * (shares[i] ?? 0);
      }
    }
    return sums;
  }

  #gather(word: string): Holders {
    const holders: Holders = { places: [], shares: [] };
    let offset = 0;
    for (const { postings, documents } of this.#segments) {
      for (const { place } of postings.get(word) ?? []) {
        const name = documents[place]?.nameWords ?? [];
        if (!name.includes(word)) continue;
        const all = name.reduce((sum, each) => sum + this.#rarityOf(each), 0);
        holders.places.push(offset + place);
        holders.shares.push(this.#rarityOf(word) / all);
      }
      offset += documents.length;
    }
    this.#holders.set(word, holders);
    return holders;
  }

  #rarityOf(word: string): number {
    const known = this.#rarities.get(word);
    if (known !== undefined) return known;
    const holders = this.#segments.reduce(
      (sum, { postings }) => sum + (postings.get(word)?.length ?? 0),
      0,
    );
    const rarity = rarityOf(holders, this.#size);
    this.#rarities.set(word, rarity);
    return rarity;
  }
}
