/** The text of those numbers of one object or array that JavaScript would write differently. */
export type Digits = Record<string | number, unknown>;

/** Each holder's digits. They lie out of sight, since even a hidden property upsets some validators. */
export interface DigitsTable {
  get(holder: object): Digits | undefined;
  set(holder: object, digits: Digits): void;
}

type Shared = { [TABLE]?: DigitsTable };

/** Global, so that two installed copies, or a plugin and its worker, agree. */
const TABLE: unique symbol = Symbol.for('toolyard.exact-numbers.1');

/** The table, once any digits have been noted. */
export function digitsTable(): DigitsTable | undefined {
  return (globalThis as Shared)[TABLE];
}

export function setDigits(holder: object, digits: Digits): Digits {
  const shared = globalThis as Shared;
  shared[TABLE] ??= newTable();
  shared[TABLE].set(holder, digits);
  return digits;
}

/** A private field on the holder itself, because a `WeakMap` all but stops past two million keys. */
function newTable(): DigitsTable {
  /** Newer engines add no private field to a frozen object. */
  const ofFrozen = new WeakMap<object, Digits>();
  let hasFrozen = false;

  class Given {
    constructor(holder: object) {
      // biome-ignore lint/correctness/noConstructorReturn: it makes the subclass add its field to the holder
      return holder;
    }
  }

  return class Noted extends Given {
    #digits: Digits | undefined;

    static get(holder: object): Digits | undefined {
      if (#digits in holder) return holder.#digits;
      return hasFrozen ? ofFrozen.get(holder) : undefined;
    }

    static set(holder: object, digits: Digits): void {
      if (#digits in holder) holder.#digits = digits;
      else if (Object.isExtensible(holder)) new Noted(holder).#digits = digits;
      else {
        hasFrozen = true;
        ofFrozen.set(holder, digits);
      }
    }
  };
}
