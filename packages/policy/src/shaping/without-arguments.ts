import { isJsonObject, type JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { findReferences } from '@toolyard/core/variables';
import { resolveSchemaRef } from '@toolyard/sdk/schema';
import { withSoundReferences } from './sound-references.js';

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const entriesOf = (value: unknown) => Object.entries(isJsonObject(value) ? value : {});

/** The arguments that an input schema names, in itself or in the parts that it is combined from. */
export function argumentsOf(root: JsonObject) {
  const properties = new Map<string, unknown>();
  const partsOf = (keywords: string[]): Set<JsonObject> => {
    const parts = new Set([root]);
    for (const part of parts) {
      const inner = [
        resolveSchemaRef(part.$ref, root),
        ...keywords.flatMap((keyword) => part[keyword]),
      ];
      for (const one of inner) if (isJsonObject(one)) parts.add(one);
    }
    return parts;
  };
  for (const part of partsOf(['allOf', 'anyOf', 'oneOf', 'then', 'else']))
    for (const [name, schema] of entriesOf(part.properties))
      if (!properties.has(name)) properties.set(name, schema);
  const binding = [...partsOf(['allOf'])];
  return {
    properties,
    required: new Set(binding.flatMap((part) => listOf(part.required))),
    closed: binding.some((part) => part.additionalProperties === false && !part.patternProperties),
  };
}

/**
 * An input schema for callers who cannot send these arguments. Where a condition depends on one of
 * them, it is loosened and left to the server, so that no call is refused which the tool would take.
 */
export function withoutArguments(
  root: JsonObject,
  names: readonly string[],
  fixed: JsonObject,
): JsonObject {
  const isGone = (name: unknown) => names.includes(String(name));
  const isFixed = (name: unknown) => Object.hasOwn(fixed, String(name));
  const done = new Map<JsonObject, JsonObject>();

  /** False for an alternative that needs a hidden argument, or another value of a fixed one. */
  function isPossible(branch: unknown): boolean {
    const { required, properties } = Object(resolveSchemaRef(Object(branch).$ref, root) ?? branch);
    if (listOf(required).some((name) => isGone(name) && !isFixed(name))) return false;
    return entriesOf(properties).every(([name, schema]) => {
      const value = fixed[name];
      if (!isFixed(name) || !isJsonObject(schema) || typeof value === 'object') return true;
      // What is listed must not depend on the value of a variable.
      if (findReferences(String(value), 'explicit').length > 0) return true;
      const choices = 'const' in schema ? [schema.const] : schema.enum;
      return !Array.isArray(choices) || choices.includes(value);
    });
  }

  /** Gives the same object if it says nothing about the arguments. */
  function strip<Schema>(schema: Schema): Schema | JsonObject {
    if (!isJsonObject(schema)) return schema;
    const known = done.get(schema);
    if (known) return known;
    done.set(schema, schema);
    const next: JsonObject = { ...schema };
    const addPart = (part: unknown) =>
      Object.assign(next, { allOf: [...listOf(next.allOf), part] });
    const isAffected = (part: unknown) => strip(part) !== part;
    const without = (value: unknown): unknown =>
      entriesOf(value).some(([name]) => isGone(name))
        ? Object.fromEntries(entriesOf(value).filter(([name]) => !isGone(name)))
        : value;

    for (const keyword of ['properties', 'default'])
      if (keyword in schema) next[keyword] = without(schema[keyword]);
    if (listOf(schema.examples).some((example) => without(example) !== example))
      next.examples = listOf(schema.examples).map(without);
    if (listOf(schema.required).some(isGone)) {
      next.required = listOf(schema.required).filter((name) => !isGone(name));
      if (listOf(next.required).length === 0) delete next.required;
    }
    const count = Object.keys(fixed).length;
    for (const keyword of ['minProperties', 'maxProperties']) {
      const limit = schema[keyword];
      if (typeof limit === 'number') next[keyword] = Math.max(0, limit - count);
    }
    for (const keyword of ['then', 'else'])
      if (keyword in schema) next[keyword] = strip(schema[keyword]);
    if (isAffected(schema.if)) for (const keyword of ['if', 'then', 'else']) delete next[keyword];
    if (isAffected(schema.not)) delete next.not;
    if (listOf(schema.allOf).some(isAffected)) next.allOf = listOf(schema.allOf).map(strip);

    for (const keyword of ['anyOf', 'oneOf']) {
      const branches = listOf(schema[keyword]);
      if (!branches.some(isAffected)) continue;
      const possible = branches.filter(isPossible);
      // Without the argument that told them apart, several alternatives may match.
      const anyOf = (possible.length > 0 ? possible : branches).map(strip);
      delete next[keyword];
      if (next.anyOf) addPart({ anyOf });
      else next.anyOf = anyOf;
    }
    for (const keyword of ['dependentRequired', 'dependentSchemas', 'dependencies']) {
      const needs = entriesOf(schema[keyword]);
      const stripped = (need: unknown) =>
        listOf(need).some(isGone) ? listOf(need).filter((name) => !isGone(name)) : strip(need);
      if (needs.every(([name, need]) => !isGone(name) && stripped(need) === need)) continue;
      const left = needs.filter(([name]) => !isGone(name));
      next[keyword] = Object.fromEntries(left.map(([name, need]) => [name, stripped(need)]));
      // A fixed argument is always there, and so is what it needs.
      for (const [, need] of needs.filter(([name]) => isFixed(name)))
        addPart(Array.isArray(need) ? { required: stripped(need) } : stripped(need));
    }
    // The definition may also describe a nested value, so a copy takes the place of the reference.
    const target = resolveSchemaRef(schema.$ref, root);
    if (isAffected(target)) {
      const part: JsonObject = Object(strip(target));
      delete next.$ref;
      const clashes = (key: string) =>
        key in next && !['type', 'title', 'description'].includes(key);
      if (Object.keys(part).some(clashes)) addPart(part);
      else Object.assign(next, { ...part, ...next });
    }

    const keys = Object.keys({ ...schema, ...next });
    const result = keys.every((key) => next[key] === schema[key]) ? schema : next;
    done.set(schema, result);
    return result;
  }

  const stripped = strip(root);
  return stripped === root ? root : withSoundReferences(keepExactNumbers(root, stripped), root);
}
