import { isJsonObject, type JsonObject } from '@toolyard/core';
import { type Converted, listOf, typeOf } from './conversion.js';
import { propertiesOf } from './merge.js';

/** Restores a value by the first of several alternatives that it looks like. */
export function restoreByShape(branches: readonly Converted[]): Converted['restore'] {
  return (value) => {
    const shapes = branches.map(({ schema, target }) => target?.() ?? schema);
    const fitting = shapes.findIndex((shape) => looksLike(value, shape));
    const branch = branches[fitting] ?? branches[shapes.findIndex(({ type }) => !type)];
    return branch ? branch.restore(value) : value;
  };
}

function looksLike(value: unknown, schema: JsonObject): boolean {
  const types = [schema.type].flat().map((type) => (type === 'integer' ? 'number' : type));
  if (!types.includes(typeOf(value)) || !isAmongChoices(value, schema)) return false;
  if (!isJsonObject(value)) return true;
  return (
    listOf(schema.required).every((key) => Object.hasOwn(value, String(key))) &&
    Object.entries(propertiesOf(schema)).every(
      ([key, member]) =>
        !(key in value) || !isJsonObject(member) || isAmongChoices(value[key], member),
    )
  );
}

function isAmongChoices(value: unknown, schema: JsonObject): boolean {
  const choices = 'const' in schema ? [schema.const] : schema.enum;
  return !Array.isArray(choices) || choices.includes(value);
}
