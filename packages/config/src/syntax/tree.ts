/** A value of a config file in any syntax, with its line and the way in which it was written. */
export type Tree = MapTree | ListTree | ScalarTree;

export interface MapTree {
  kind: 'map';
  line?: number;
  entries: Map<string, Tree>;
}

export interface ListTree {
  kind: 'list';
  line?: number;
  items: Tree[];
}

export interface ScalarTree {
  kind: 'scalar';
  line?: number;
  value: unknown;
  /** The spelling, which `value` loses for `1.10` or `007`. */
  text?: string;
}

/** A file that cannot be read. The message never quotes the file, which may hold secrets. */
export class SyntaxFault extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

/** Told of a key that one map has twice. */
export type OnRepeat = (key: string, line: number | undefined) => void;

const MAX_DEPTH = 100;

export function checkDepth(depth: number, line?: number): void {
  if (depth <= MAX_DEPTH) return;
  throw new SyntaxFault(`values are nested more than ${MAX_DEPTH} deep. Flatten them.`, line);
}

export function isNull(tree: Tree): boolean {
  return tree.kind === 'scalar' && (tree.value === null || tree.value === undefined);
}

/** Whether it is an empty text, list or map. */
export function isEmpty(tree: Tree): boolean {
  if (tree.kind === 'scalar') return tree.value === '';
  return (tree.kind === 'list' ? tree.items.length : tree.entries.size) === 0;
}

/** The value at a path of keys, unless it is absent or null. */
export function child(tree: Tree | undefined, ...path: string[]): Tree | undefined {
  let found = tree;
  for (const key of path) found = found?.kind === 'map' ? found.entries.get(key) : undefined;
  return found && !isNull(found) ? found : undefined;
}

/** A string, number or boolean as it was written. */
export function textOf(tree: Tree | undefined): string | undefined {
  if (tree?.kind !== 'scalar') return undefined;
  if (typeof tree.value === 'string') return tree.value;
  if (typeof tree.value !== 'number' && typeof tree.value !== 'boolean') return undefined;
  return tree.text ?? String(tree.value);
}

/** The members of a map in file order; nothing for any other value. */
export function entriesOf(tree: Tree | undefined): [string, Tree][] {
  return tree?.kind === 'map' ? [...tree.entries] : [];
}

export function toValue(tree: Tree): unknown {
  if (tree.kind === 'scalar') return tree.value;
  if (tree.kind === 'list') return tree.items.map(toValue);
  return Object.fromEntries(entriesOf(tree).map(([key, value]) => [key, toValue(value)]));
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function fromValue(value: unknown, depth = 0): Tree {
  checkDepth(depth);
  if (Array.isArray(value)) {
    return { kind: 'list', items: Array.from(value, (item) => fromValue(item, depth + 1)) };
  }
  if (!isPlainObject(value)) return { kind: 'scalar', value };
  const entries = new Map<string, Tree>();
  for (const [key, item] of Object.entries(value)) entries.set(key, fromValue(item, depth + 1));
  return { kind: 'map', entries };
}
