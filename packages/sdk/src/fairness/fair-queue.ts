/** A queue in which parties take turns, and from which the greediest is dropped first. */
export class FairQueue<Item extends { party: string }> {
  readonly #parties = new Map<string, Item[]>();
  #size = 0;

  /** How many items wait. */
  get size(): number {
    return this.#size;
  }

  /** Adds an item behind the others of its party. */
  push(item: Item): void {
    const items = this.#parties.get(item.party);
    if (items) items.push(item);
    else this.#parties.set(item.party, [item]);
    this.#size++;
  }

  /** Takes the oldest item of the party whose turn it is. */
  shift(): Item | undefined {
    for (const [party, items] of this.#parties) {
      const item = items.shift();
      this.#parties.delete(party);
      if (items.length > 0) this.#parties.set(party, items);
      this.#size--;
      return item;
    }
    return undefined;
  }

  /** Takes the newest item of the party that has most; of equals, the last in turn. */
  evict(): Item | undefined {
    let longest: Item[] = [];
    for (const items of this.#parties.values()) if (items.length >= longest.length) longest = items;
    const item = longest.at(-1);
    if (item) this.remove(item);
    return item;
  }

  /** False when the item is no longer queued. */
  remove(item: Item): boolean {
    const items = this.#parties.get(item.party) ?? [];
    const index = items.lastIndexOf(item);
    if (index < 0) return false;
    items.splice(index, 1);
    if (items.length === 0) this.#parties.delete(item.party);
    this.#size--;
    return true;
  }

  /** Every item that waits. */
  items(): Item[] {
    return [...this.#parties.values()].flat();
  }
}
