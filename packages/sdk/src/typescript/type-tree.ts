/** The kinds of JSON value, as bits of a set. */
export const KIND = { string: 1, number: 2, boolean: 4, array: 8, object: 16, null: 32 } as const;
export const ALL_KINDS = 63;

/** The compiler multiplies an intersection of unions out, and gives up at 100,000 alternatives. */
const MAX_ALTERNATIVES = 1000;

/** The type of a member or an item. It is `UNREAD` until its turn comes. */
export interface Slot {
  type: Type;
  comment: string;
}

export interface Member {
  name: string;
  required: boolean;
  slot: Slot;
}

/** What a reference leads to. */
export interface Definition extends Slot {
  name: string;
  uses: number;
  /** How many definitions the compiler has to resolve at once to resolve this one. */
  chain: number;
}

type Form =
  | { form: 'word'; text: string }
  | { form: 'union' | 'intersection'; parts: Type[] }
  /** `others` has the types of the members that are not listed, if it is to have an index signature. */
  | { form: 'object'; members: Member[]; others?: Slot[] | undefined }
  | { form: 'array'; first: Slot[]; required: number; rest: Slot }
  | { form: 'reference'; definition: Definition };

/** A TypeScript type, before it is written down. */
export type Type = Form & {
  /** The kinds of value that it may have. */
  kinds: number;
  /** How many alternatives it has when it is multiplied out. */
  width: number;
  /** True if it takes every value of its kinds. */
  whole?: boolean;
};

export function word(text: string, kinds: number): Type {
  return { form: 'word', text, kinds, width: 1 };
}

export const NEVER: Type = word('never', 0);
export const UNKNOWN: Type = { ...word('unknown', ALL_KINDS), whole: true };
/** Stands for a schema that could not be read, and so may name members that are not known here. */
export const UNREAD: Type = word('unknown', ALL_KINDS);

export const ANY_SLOT: Slot = { type: UNKNOWN, comment: '' };
const OPEN_OBJECT: Type = {
  form: 'object',
  members: [],
  others: [ANY_SLOT],
  kinds: KIND.object,
  width: 1,
};
const WHOLE_KINDS: Type[] = [
  word('string', KIND.string),
  word('number', KIND.number),
  word('boolean', KIND.boolean),
  { form: 'array', first: [], required: 0, rest: ANY_SLOT, kinds: KIND.array, width: 1 } as const,
  OPEN_OBJECT,
  word('null', KIND.null),
].map((type) => ({ ...type, whole: true }) as Type);

/** Every value of these kinds. */
export function anyOfKinds(kinds: number): Type {
  return union(WHOLE_KINDS.filter((type) => type.kinds & kinds));
}

export function union(types: readonly Type[]): Type {
  const distinct = new Map<unknown, Type>();
  for (const type of types.flatMap((one) => (one.form === 'union' ? one.parts : [one]))) {
    if (type === UNREAD) return UNREAD;
    if (type.kinds !== 0) distinct.set(identityOf(type), type);
  }
  const parts = [...distinct.values()];
  if (kindsOf(parts.filter(({ whole }) => whole)) === ALL_KINDS) return UNKNOWN;
  if (parts.length <= 1) return parts[0] ?? NEVER;
  const width = parts.reduce((sum, part) => sum + part.width, 0);
  const whole = parts.every((part) => part.whole);
  return { form: 'union', parts, kinds: kindsOf(parts), width, whole };
}

export function intersection(types: readonly Type[]): Type {
  const kinds = types.reduce((common, type) => common & type.kinds, ALL_KINDS);
  const telling = types.filter((type) => type !== UNREAD).map((type) => narrowed(type, kinds));
  const parts = telling.filter(({ whole }) => !whole);
  if (kinds === 0) return NEVER;
  if (parts.length === 0) return types.includes(UNREAD) ? unread(kinds) : anyOfKinds(kinds);
  if (types.includes(UNREAD) && kinds & KIND.object) parts.push(openKinds(kinds));
  if (parts.every((part) => part.kinds !== kinds)) parts.push(anyOfKinds(kinds));
  if (parts.length === 1) return parts[0] ?? NEVER;
  const width = parts.reduce((product, part) => product * part.width, 1);
  return width > MAX_ALTERNATIVES ? unread(kinds) : { form: 'intersection', parts, kinds, width };
}

/** The type behind any references. */
export function resolved(type: Type): Type {
  return type.form === 'reference' ? resolved(type.definition.type) : type;
}

/** The longest chain of definitions that a type is directly made of. */
export function chainOf(type: Type): number {
  if (type.form === 'reference') return type.definition.chain;
  return 'parts' in type ? Math.max(...type.parts.map(chainOf)) : 0;
}

function unread(kinds: number): Type {
  return kinds === ALL_KINDS ? UNREAD : openKinds(kinds);
}

/** Like `anyOfKinds`, but it stays in an intersection, where it lets a literal have further keys. */
function openKinds(kinds: number): Type {
  return union([anyOfKinds(kinds & ~KIND.object), kinds & KIND.object ? OPEN_OBJECT : NEVER]);
}

function narrowed(type: Type, kinds: number): Type {
  return type.form === 'union' ? union(type.parts.filter((part) => part.kinds & kinds)) : type;
}

function kindsOf(types: readonly Type[]): number {
  return types.reduce((kinds, type) => kinds | type.kinds, 0);
}

function identityOf(type: Type): unknown {
  if (type.form === 'word') return type.text;
  return type.form === 'reference' ? type.definition : type;
}
