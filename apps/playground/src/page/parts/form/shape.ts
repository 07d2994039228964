import type { JsonObject } from '@toolyard/core';
import { isObject, parseLoosely } from '../../link/json.js';
import { branchesOf, listOf, membersOf } from './branches.js';
import { type Draft, draftAt, textOf } from './draft.js';

/** One way to enter a value: which input it gets, and what that is called where there are several. */
export type Shape =
  | { kind: 'text' | 'number' | 'json' | 'null'; label: string }
  | { kind: 'choice'; label: string; options: Option[] }
  | ListShape
  | ObjectShape;

interface Option {
  label: string;
  draft: Draft;
}

export interface ListShape {
  kind: 'list';
  label: string;
  itemAt(index: number): Spec;
}

export interface ObjectShape {
  kind: 'object';
  label: string;
  members: { name: string; required: boolean; spec(): Spec }[];
  /** Whether the user is offered fields with names of their own. */
  isOpen: boolean;
  other(): Spec;
}

/** What a schema says about one field. Its members are read on demand, since it may hold itself. */
export interface Spec {
  title?: string;
  description?: string;
  format?: string;
  preset?: Draft;
  shapes: [Shape, ...Shape[]];
}

export const AS_JSON: Shape = { kind: 'json', label: 'JSON' };
export const AS_TEXT: Shape = { kind: 'text', label: 'text' };
const AS_NULL: Shape = { kind: 'null', label: 'null' };
const NULL: Option = { label: 'null', draft: { kind: 'json', text: 'null' } };
const BOOLEANS: Option[] = [
  { label: 'Yes (true)', draft: { kind: 'json', text: 'true' } },
  { label: 'No (false)', draft: { kind: 'json', text: 'false' } },
];

/** Reads the schema of one field. Whatever it is, there is at least one way to fill it in. */
export function specOf(schema: unknown, root: JsonObject): Spec {
  const own = membersOf(schema);
  const branches = branchesOf(schema, root);
  const [only = {}, ...others] = branches.filter(({ type }) => type !== 'null');
  const shared = others.length === 0 ? only : {};
  const withDefault = [own, shared].find((it) => it.default !== undefined);
  const [first = AS_JSON, ...rest] = combine(branches.flatMap((it) => shapesOf(it, own, root)));
  return {
    // A title behind a reference names the type, not the field.
    title: words(own.title),
    description: words(own.description) ?? words(shared.description),
    format: words(shared.format),
    preset: withDefault && draftAt(withDefault, 'default'),
    shapes: [first, ...rest],
  };
}

function shapesOf(branch: JsonObject, field: JsonObject, root: JsonObject): Shape[] {
  const ownWords = (key: string) => (branch[key] === field[key] ? undefined : words(branch[key]));
  const choice = (label: string, options: Option[]): Shape[] => [
    { kind: 'choice', label, options },
  ];
  if ('const' in branch) {
    const name = ownWords('title') ?? ownWords('description');
    return choice('choice', [optionOf(draftAt(branch, 'const'), name)]);
  }
  const values = listOf(branch.enum);
  if (values.length > 0) {
    const names = listOf(branch.enumNames);
    const options = values.map((_, at) => optionOf(draftAt(values, at), words(names[at])));
    return choice('choice', options);
  }
  const type = branch.type ?? impliedType(branch);
  if (type === 'string') return [AS_TEXT];
  if (type === 'number' || type === 'integer') return [{ kind: 'number', label: 'number' }];
  if (type === 'boolean') return choice('boolean', BOOLEANS);
  if (type === 'null') return [AS_NULL];
  if (type === 'array') return [listShape(branch, root)];
  if (type !== 'object') return [AS_JSON, AS_TEXT];
  const shape = objectShape(branch, root, ownWords('title'));
  return shape.members.length > 0 || field === root ? [shape] : [shape, AS_JSON];
}

function impliedType({ properties, additionalProperties, items, prefixItems }: JsonObject) {
  if (properties || additionalProperties) return 'object';
  return items || prefixItems ? 'array' : undefined;
}

function optionOf(draft: Draft, name: string | undefined): Option {
  // Quotes tell the string "1" from the number, and show the empty one.
  const isPlain =
    draft.kind === 'text' && draft.text.trim() && parseLoosely(draft.text) === draft.text;
  const value = isPlain ? draft.text : textOf(draft);
  return { label: name && name !== value ? `${name} (${value})` : value, draft };
}

function listShape({ items, prefixItems, additionalItems }: JsonObject, root: JsonObject): Shape {
  const [first, rest] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items];
  const { type } = membersOf(rest);
  return {
    kind: 'list',
    label: typeof type === 'string' ? `list of ${type}s` : 'list',
    itemAt: (index) => specOf(listOf(first)[index] ?? rest, root),
  };
}

function objectShape(branch: JsonObject, root: JsonObject, title?: string): ObjectShape {
  const required = listOf(branch.required).filter((name) => typeof name === 'string');
  // Fields that only some values call for are offered as optional ones.
  const conditional = [
    branch.then,
    branch.else,
    ...Object.values(membersOf(branch.dependentSchemas)),
  ];
  const schemas = new Map<string, unknown>();
  for (const part of [branch, ...conditional]) {
    for (const [name, schema] of Object.entries(membersOf(membersOf(part).properties)))
      if (!schemas.has(name)) schemas.set(name, schema);
  }
  const other =
    Object.values(membersOf(branch.patternProperties))[0] ?? branch.additionalProperties;
  for (const name of required) if (!schemas.has(name)) schemas.set(name, other);
  const tag = [...schemas.values()].filter(isObject).find((it) => typeof it.const === 'string');
  const names = (required.length > 0 ? required : [...schemas.keys()]).slice(0, 3).join(', ');
  return {
    kind: 'object',
    label: title ?? words(tag?.const) ?? (names ? `object with ${names}` : 'object'),
    members: [...schemas].map(([name, schema]) => ({
      name,
      required: required.includes(name),
      spec: () => specOf(schema, root),
    })),
    isOpen: other === undefined ? schemas.size === 0 : other !== false,
    other: () => specOf(other, root),
  };
}

/** Makes one menu of all constants, drops repeated boxes, and puts null last. */
function combine(all: Shape[]): Shape[] {
  const isNullable = all.includes(AS_NULL);
  const options = all.flatMap((shape) => (shape.kind === 'choice' ? shape.options : []));
  const distinct = new Map(
    [...options, ...(isNullable ? [NULL] : [])].map((it) => [textOf(it.draft), it]),
  );
  const isRepeat = ({ kind }: Shape, at: number) =>
    kind !== 'list' && kind !== 'object' && all.findIndex((it) => it.kind === kind) < at;
  const shapes = all
    .filter((shape, at) => shape !== AS_NULL && !isRepeat(shape, at))
    .map((it) => (it.kind === 'choice' ? { ...it, options: [...distinct.values()] } : it));
  const isMenuOnly = shapes.length === 1 && options.length > 0;
  return isNullable && !isMenuOnly ? [...shapes, AS_NULL] : shapes;
}

function words(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}
