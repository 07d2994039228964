import { rewrite, type Slot } from '../dialects/references.js';
import type { Scope } from '../dialects/scope.js';
import { fold } from '../near-miss.js';
import { EntryFault, quote } from '../problems.js';
import { child, entriesOf, isNull, type Tree, textOf, toValue } from '../syntax/tree.js';

/** One field as the file has it. */
export interface Field {
  key: string;
  tree: Tree;
}

const DECIMAL = /^\s*-?\d+(?:\.\d+)?\s*$/;

/** Reads the fields of one entry under any of their names, and knows which are left over. */
export class Fields {
  /** Every name that was asked for. */
  readonly known = new Set<string>();

  constructor(
    readonly entry: Tree,
    readonly scope: Scope,
  ) {}

  /** Whether one of these keys has a value. It does not count as asking for them. */
  has(...keys: string[]): boolean {
    return keys.some((key) => this.#present(key));
  }

  /** Each of these keys that has a value. */
  all(...keys: string[]): Field[] {
    const fields: Field[] = [];
    keys.forEach((key) => {
      this.known.add(key);
      const field = this.#present(key);
      if (field) fields.push(field);
    });
    return fields;
  }

  /** The first of these keys that has a value. */
  one(...keys: string[]): Field | undefined {
    const [first, second] = this.all(...keys);
    if (first && second) {
      this.scope.warn(
        `"${second.key}" is ignored, because "${first.key}" is set too. Remove one of them.`,
        second.tree.line,
      );
    }
    return first;
  }

  /** A text, with its references rewritten if it has a `slot`. */
  text(keys: string[], slot?: Slot): string | undefined {
    const field = this.one(...keys);
    if (!field) return undefined;
    const text = readText(field);
    return slot ? rewrite(text.trim(), slot, this.scope, field.tree.line) : text;
  }

  /** A time above zero, in the unit in which it was written. */
  duration(...keys: string[]): number | undefined {
    const field = this.one(...keys);
    if (!field) return undefined;
    const value = toValue(field.tree);
    const amount = typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
    if (typeof amount === 'number' && Number.isFinite(amount) && amount > 0) return amount;
    throw wrong(field, 'a number above 0, without a unit. Remove it for the default');
  }

  flag(key: string): boolean | undefined {
    const field = this.one(key);
    if (!field) return undefined;
    const word = fold(textOf(field.tree) ?? '');
    if (['true', 'yes', 'on', '1'].includes(word)) return true;
    if (['false', 'no', 'off', '0'].includes(word)) return false;
    throw wrong(field, 'true or false');
  }

  /** The texts under all of these keys, or `undefined` if none has a value. */
  list(...keys: string[]): string[] | undefined {
    const fields = this.all(...keys);
    return fields.length === 0 ? undefined : fields.flatMap(readList);
  }

  /** The maps under all of these keys as one, in which an earlier key wins. */
  map(keys: string[], slot?: Slot): Record<string, string> | undefined {
    const fields = this.all(...keys).reverse();
    if (fields.length === 0) return undefined;
    const pairs = fields.flatMap(readPairs).map((pair) => {
      const text = readText(pair);
      return [pair.key, slot ? rewrite(text, slot, this.scope, pair.tree.line) : text];
    });
    return Object.fromEntries(pairs);
  }

  /** The fields of the map under this key. Any other value is left over. */
  nested(key: string): Fields | undefined {
    const tree = child(this.entry, key);
    if (tree?.kind !== 'map') return undefined;
    this.known.add(key);
    return new Fields(tree, this.scope);
  }

  /** The fields that nobody asked for. */
  rest(): Field[] {
    return entriesOf(this.entry)
      .filter(([key, tree]) => !this.known.has(key) && !isNull(tree))
      .map(([key, tree]) => ({ key, tree }));
  }

  #present(key: string): Field | undefined {
    // Most of the many names that are asked for are absent.
    if (this.entry.kind !== 'map' || !this.entry.entries.has(key)) return undefined;
    const tree = child(this.entry, key);
    return tree && textOf(tree)?.trim() !== '' ? { key, tree } : undefined;
  }
}

export function wrong({ key, tree }: Field, expected: string): EntryFault {
  return new EntryFault(`${quote(key)} must be ${expected}.`, tree.line);
}

export function readText(field: Field): string {
  const text = textOf(field.tree);
  if (text === undefined) throw wrong(field, 'text. Put its value in quotes');
  return text;
}

/** A list of texts. A lone text counts as a list of one. */
export function readList(field: Field): string[] {
  const items = field.tree.kind === 'list' ? field.tree.items : [field.tree];
  return items.flatMap((tree) => {
    // YAML reads a bare ~ as null, but in a list of arguments it means the home folder.
    if (tree.kind === 'scalar' && isNull(tree)) return tree.text === '~' ? ['~'] : [];
    const text = textOf(tree);
    if (text === undefined) throw wrong({ ...field, tree }, 'a list of texts. Quote each item');
    return [text];
  });
}

/** The members of a map, or of a list of `NAME=value`. */
function readPairs(field: Field): Field[] {
  if (field.tree.kind === 'map') {
    return entriesOf(field.tree).flatMap(([key, tree]) => (isNull(tree) ? [] : { key, tree }));
  }
  const items = field.tree.kind === 'list' ? field.tree.items : [field.tree];
  return items.map((item) => {
    const [, key, value] = /^([\w-]+)=(.*)$/s.exec(textOf(item) ?? '') ?? [];
    if (key === undefined) throw wrong(field, 'a map of names to values');
    return { key, tree: { kind: 'scalar', line: item.line, value } };
  });
}
