import { isJsonObject, type JsonObject } from '@toolyard/core';
import type { SchemaWalk } from './schema-walk.js';
import { allowedTypes, choicesOf, isCombined, listOf, typeOf } from './value-types.js';

export type Holder = JsonObject | unknown[];

/** Gives a schema that one member has to meet, or `undefined` if it may be anything. */
type SchemaOf = (key: string | number) => unknown;

/**
 * What a schema asks of the members of this object or array, or `undefined` if it asks nothing. Of
 * alternatives, only those count that the holder could still meet once it is converted.
 */
export function memberSchemas(
  schema: unknown,
  holder: Holder,
  walk: SchemaWalk,
  trail: readonly unknown[] = [],
): SchemaOf | undefined {
  if (!isJsonObject(schema) || trail.includes(schema)) return undefined;
  const own: SchemaOf = (key) =>
    typeof key === 'number' ? itemSchema(schema, key) : propertySchema(schema, key, walk);
  if (!isCombined(schema)) return own;
  walk.step(trail.length + 1);
  const within = (part: unknown) => memberSchemas(part, holder, walk, [...trail, schema]);
  const referred = within(walk.target(schema.$ref));
  if (walk.isOnlyReference(schema)) return referred;

  const choices = [listOf(schema.anyOf), listOf(schema.oneOf), outcomesOf(schema, holder, walk)]
    .map((branches) => branches.filter((branch) => mayMeet(branch, holder, walk)).map(within))
    .filter((branches) => branches.length > 0)
    .map((branches): SchemaOf => {
      return (key) =>
        joined(
          'anyOf',
          branches.map((branch) => branch?.(key)),
          walk,
        );
    });
  const parts = [own, referred, ...listOf(schema.allOf).map(within), ...choices];
  return (key) =>
    joined(
      'allOf',
      parts.map((part) => part?.(key)),
      walk,
    );
}

function joined(keyword: 'allOf' | 'anyOf', schemas: unknown[], walk: SchemaWalk): unknown {
  walk.step(schemas.length);
  if (keyword === 'anyOf' && schemas.includes(undefined)) return undefined;
  const distinct = [...new Set(schemas)].filter((schema) => schema !== undefined);
  return distinct.length > 1 ? { [keyword]: distinct } : distinct[0];
}

function itemSchema({ prefixItems, items, additionalItems }: JsonObject, index: number): unknown {
  if (Array.isArray(items)) return items[index] ?? additionalItems;
  return listOf(prefixItems)[index] ?? items;
}

function propertySchema(schema: JsonObject, key: string, walk: SchemaWalk): unknown {
  const { properties, patternProperties, additionalProperties } = schema;
  if (isJsonObject(properties) && Object.hasOwn(properties, key)) return properties[key];
  if (!isJsonObject(patternProperties)) return additionalProperties;
  const possible = [additionalProperties];
  for (const [pattern, member] of Object.entries(patternProperties)) {
    const matches = walk.matches(pattern, key);
    if (matches) return member;
    if (matches === undefined) possible.push(member);
  }
  return joined('anyOf', possible, walk);
}

/** Those of `then` and `else` that may apply. */
function outcomesOf(schema: JsonObject, holder: Holder, walk: SchemaWalk): unknown[] {
  if (schema.if === undefined) return [];
  if (!mayMeet(schema.if, holder, walk)) return [schema.else];
  return surelyMeets(schema.if, holder) ? [schema.then] : [schema.then, schema.else];
}

/** False if the holder has the wrong type, lacks a required member, or has another branch's tag. */
function mayMeet(branch: unknown, holder: Holder, walk: SchemaWalk): boolean {
  if (!(allowedTypes(branch, walk) & typeOf(holder))) return false;
  const schema = followed(branch, walk);
  if (!schema || Array.isArray(holder)) return true;
  const properties = isJsonObject(schema.properties) ? schema.properties : {};
  const required = listOf(schema.required).map(String);
  const keys = Object.keys(holder);
  walk.step(required.length + keys.length);
  const isLacking = (key: string) =>
    !Object.hasOwn(holder, key) && followed(properties[key], walk)?.default === undefined;
  const isClosed = schema.additionalProperties === false && !schema.patternProperties;
  return (
    !required.some(isLacking) &&
    keys.every((key) =>
      Object.hasOwn(properties, key) ? mayBeChosen(holder[key], properties[key], walk) : !isClosed,
    )
  );
}

/** A tag may itself have the wrong type, so scalars are compared by what they spell. */
function mayBeChosen(value: unknown, schema: unknown, walk: SchemaWalk): boolean {
  const choices = choicesOf(followed(schema, walk) ?? {});
  walk.step(choices.length);
  const isAlike = (choice: unknown) =>
    typeof choice === 'object' || `${choice}` === `${value}` || choice === Number(value);
  return choices.length === 0 || typeof value === 'object' || choices.some(isAlike);
}

/** True only for a condition that asks for nothing but members and tags which the holder has. */
function surelyMeets(condition: unknown, holder: Holder): boolean {
  if (!isJsonObject(condition) || Array.isArray(holder)) return false;
  const { properties = {}, required, ...rest } = condition;
  const isTagged = ([key, member]: [string, unknown]) =>
    isJsonObject(member) &&
    Object.keys(member).length === 1 &&
    choicesOf(member).includes(holder[key]);
  return (
    Object.keys(rest).length === 0 &&
    listOf(required).every((key) => Object.hasOwn(holder, String(key))) &&
    Object.entries(Object(properties)).every(isTagged)
  );
}

/** The schema, or the one that it refers to. */
function followed(schema: unknown, walk: SchemaWalk): JsonObject | undefined {
  const found = isJsonObject(schema) && schema.$ref ? walk.target(schema.$ref) : schema;
  return isJsonObject(found) && !walk.isOnlyReference(found) ? found : undefined;
}
