import { isJsonObject, type JsonObject } from '@toolyard/core';
import type { SchemaWalk } from './schema-walk.js';

/** Sets of JSON types, as bits. */
export const TYPE = {
  null: 1,
  boolean: 2,
  string: 4,
  array: 8,
  object: 16,
  integer: 32,
  fraction: 64,
  number: 96,
  any: 127,
} as const;

export function typeOf(value: unknown): number {
  if (value === null) return TYPE.null;
  if (Array.isArray(value)) return TYPE.array;
  return Number.isInteger(value) ? TYPE.integer : named(typeof value);
}

/** The types that a schema may allow. Where it cannot tell, it says too many and never too few. */
export function allowedTypes(schema: unknown, walk: SchemaWalk): number {
  if (!isJsonObject(schema)) return schema === false ? 0 : TYPE.any;
  if (!isCombined(schema) && schema.type !== undefined) return ownTypes(schema, walk);
  const known = walk.types.get(schema);
  if (known !== undefined) return known;
  // This is what a reference back to the schema finds.
  walk.types.set(schema, TYPE.any);
  walk.step();
  let types = allowedTypes(walk.target(schema.$ref), walk);
  if (!walk.isOnlyReference(schema)) {
    types &= ownTypes(schema, walk);
    for (const part of listOf(schema.allOf)) types &= allowedTypes(part, walk);
    const outcomes = schema.if === undefined ? [] : [schema.then, schema.else];
    for (const branches of [listOf(schema.anyOf), listOf(schema.oneOf), outcomes])
      types &= union(branches, (branch) => allowedTypes(branch, walk), walk);
  }
  walk.types.set(schema, types);
  return types;
}

/** Whether other schemas apply to the same value. */
export function isCombined({ $ref, allOf, anyOf, oneOf, if: condition }: JsonObject): boolean {
  return ($ref ?? allOf ?? anyOf ?? oneOf ?? condition) !== undefined;
}

/** The only values that a schema allows, if it lists them. */
export function choicesOf(schema: JsonObject): readonly unknown[] {
  return 'const' in schema ? [schema.const] : listOf(schema.enum);
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function ownTypes(schema: JsonObject, walk: SchemaWalk): number {
  const { type, nullable } = schema;
  if (type === undefined) return union(choicesOf(schema), typeOf, walk);
  const types = Array.isArray(type) ? union(type, named, walk) : named(type);
  return nullable === true ? types | TYPE.null : types;
}

function named(type: unknown): number {
  const types: unknown = typeof type === 'string' ? Reflect.get(TYPE, type) : undefined;
  return typeof types === 'number' ? types : TYPE.any;
}

function union(items: readonly unknown[], of: (item: unknown) => number, walk: SchemaWalk): number {
  walk.step(items.length);
  return items.length === 0 ? TYPE.any : items.reduce<number>((all, item) => all | of(item), 0);
}
