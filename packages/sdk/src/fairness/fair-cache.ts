interface Entry<Value> {
  party: Party;
  value: Value;
  size: number;
}

interface Party {
  name: string;
  /** Oldest first. */
  keys: Set<string>;
  size: number;
}

/** A table that several parties fill. The party that holds the most makes room, oldest entry first. */
export class FairCache<Value> {
  readonly #entries = new Map<string, Entry<Value>>();
  readonly #parties = new Map<string, Party>();
  #size = 0;

  /** The value under a key, whoever put it there. */
  get(key: string): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  /** Every key and value, oldest first. Entries may be deleted meanwhile. */
  *[Symbol.iterator](): IterableIterator<[string, Value]> {
    for (const [key, { value }] of this.#entries) yield [key, value];
  }

  /** Adds or replaces a party's entry. `size` is in any unit, and 1 by default. */
  set(name: string, key: string, value: Value, size = 1): void {
    this.delete(key);
    const party = this.#parties.get(name) ?? { name, keys: new Set(), size: 0 };
    this.#parties.set(name, party);
    this.#entries.set(key, { party, value, size });
    party.keys.add(key);
    party.size += size;
    this.#size += size;
  }

  /** Removes an entry, and gives its value. */
  delete(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    const { party, value, size } = entry;
    this.#entries.delete(key);
    party.keys.delete(key);
    party.size -= size;
    this.#size -= size;
    if (party.keys.size === 0) this.#parties.delete(party.name);
    return value;
  }

  /** Removes entries until the sizes add up to `limit` or less, and gives their values. */
  trim(limit: number): Value[] {
    const removed: Value[] = [];
    while (this.#size > limit && this.#parties.size > 0) {
      const largest = [...this.#parties.values()].reduce((a, b) => (b.size > a.size ? b : a));
      const [oldest = ''] = largest.keys;
      const entry = this.#entries.get(oldest);
      if (entry) removed.push(entry.value);
      this.delete(oldest);
    }
    return removed;
  }
}
