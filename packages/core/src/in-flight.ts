/**
 * Short-lived items, such as calls, in no order. A long-lived `Set` keeps its deleted members until
 * V8's next full collection, which makes every call about 1.5 µs slower.
 */
export class InFlight<Item> {
  readonly #slots: { item: Item; index: number }[] = [];

  get size(): number {
    return this.#slots.length;
  }

  /** Returns what removes it again. */
  add(item: Item): () => void {
    const slot = { item, index: this.size };
    this.#slots.push(slot);
    return () => {
      const last = this.#slots[slot.index] === slot && this.#slots.pop();
      if (!last || last === slot) return;
      last.index = slot.index;
      this.#slots[slot.index] = last;
    };
  }

  list(): Item[] {
    return this.#slots.map(({ item }) => item);
  }
}
