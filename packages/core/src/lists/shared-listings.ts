import type { Tool } from '../contract/index.js';
import { parseJson } from '../json/parse-json.js';
import { stringifyJson } from '../json/stringify-json.js';
import type { Listing } from './listing.js';

/** Holds equal tools and equal listings of one extension once, for as long as an instance has them. */
export class SharedListings {
  readonly #tools = new Interned<Tool>();
  readonly #listings = new Interned<Listing>();

  share(listing: Listing): Listing {
    const shared = listing.tools.map((tool) => {
      const text = stringifyJson(tool);
      // A copy, which the instance that listed it first cannot change under the others.
      return this.#tools.get(text, () => parseJson(text) as Tool);
    });
    const { unprefixed, instructions, hasResources, hasPrompts, live } = listing;
    const rest = { unprefixed, instructions, hasResources, hasPrompts, ...(live && { live }) };
    const key = JSON.stringify([shared.map(({ id }) => id), rest]);
    const tools = shared.map(({ value }) => value);
    return this.#listings.get(key, () => ({ ...rest, tools })).value;
  }
}

/** One object for each key, which is forgotten when nobody else refers to it. */
class Interned<Value extends object> {
  readonly #known = new Map<string, { id: number; ref: WeakRef<Value> }>();
  #count = 0;
  #sweepAtSize = 0;

  get(key: string, make: () => Value): { id: number; value: Value } {
    const known = this.#known.get(key);
    const kept = known?.ref.deref();
    if (known && kept) return { id: known.id, value: kept };
    if (this.#known.size >= this.#sweepAtSize) {
      for (const [other, { ref }] of this.#known) if (!ref.deref()) this.#known.delete(other);
      this.#sweepAtSize = this.#known.size * 2;
    }
    const made = { id: ++this.#count, value: make() };
    this.#known.set(key, { id: made.id, ref: new WeakRef(made.value) });
    return made;
  }
}
