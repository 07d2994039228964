/** An item's place in a roster, by which it is taken out again. */
export interface Place<Item> {
  readonly item: Item;
  before: Place<Item> | undefined;
  after: Place<Item> | undefined;
}

/**
 * Short-lived items in the order of their arrival. A `Set` would do, but in V8 one that lives long
 * keeps its deleted members until a full collection, and copying them doubles the cost of a call.
 */
export class Roster<Item> {
  #first: Place<Item> | undefined;
  #last: Place<Item> | undefined;

  get empty(): boolean {
    return this.#first === undefined;
  }

  add(item: Item): Place<Item> {
    const place: Place<Item> = { item, before: this.#last, after: undefined };
    if (this.#last) this.#last.after = place;
    else this.#first = place;
    this.#last = place;
    return place;
  }

  /** Does nothing for a place that has been given up already. */
  delete(place: Place<Item>): void {
    const { before, after } = place;
    if (!before && place !== this.#first) return;
    if (before) before.after = after;
    else this.#first = after;
    if (after) after.before = before;
    else this.#last = before;
    place.before = undefined;
    place.after = undefined;
  }

  /** A copy, so the roster may change while it is gone through. */
  items(): Item[] {
    const items: Item[] = [];
    for (let place = this.#first; place; place = place.after) items.push(place.item);
    return items;
  }
}
