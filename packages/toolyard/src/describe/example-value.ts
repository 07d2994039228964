import { isJsonObject, type JsonObject } from '@toolyard/core';
import { patternSample } from './pattern-sample.js';
import { choicesOf, itemsOf, listOf, membersOf, SchemaReader, typesOf } from './schema-reader.js';

const MAX_VALUES = 500;
const MAX_DEPTH = 16;
const MAX_TEXT = 1000;

const BY_FORMAT = new Map([
  ['date', '2030-01-31'],
  ['date-time', '2030-01-31T12:00:00Z'],
  ['time', '12:00:00Z'],
  ['duration', 'PT1H'],
  ['email', 'name@example.com'],
  ['hostname', 'example.com'],
  ['ipv4', '192.0.2.1'],
  ['ipv6', '2001:db8::1'],
  ['uri', 'https://example.com'],
  ['url', 'https://example.com'],
  ['uuid', '123e4567-e89b-42d3-a456-426614174000'],
]);

/**
 * Arguments that probably meet a schema: the required ones, with a placeholder where the schema
 * suggests no value. Each `attempt` after 0 takes other alternatives and none of the suggestions.
 */
export function exampleValue(schema: JsonObject, attempt: number): JsonObject {
  const reader = new SchemaReader(schema);
  let count = 0;

  /** Gives `undefined` where the schema would never end. `index` tells an array's items apart. */
  function make(part: unknown, name: string, around: readonly unknown[], index = 0): unknown {
    if (++count > MAX_VALUES || around.length > MAX_DEPTH) return undefined;
    if (isJsonObject(part) && around.includes(part)) return undefined;
    const all = reader.shapes(part);
    const useful = all.filter((shape) => typesOf(shape).join() !== 'null' && !shape.not);
    const first = (Math.max(attempt - 1, 0) + index) % (useful.length || 1);
    for (const shape of new Set([...useful.slice(first), ...useful, ...all])) {
      const value = fill(shape, name, [...around, part], index);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  function fill(shape: JsonObject, name: string, around: unknown[], index: number): unknown {
    const suggested = listOf(shape.examples)[0] ?? shape.example ?? shape.default;
    if (attempt === 0 && index === 0 && name !== '' && suggested != null && suggested !== '')
      return suggested;
    const choices = choicesOf(shape);
    if (choices.length > 0) return choices[index % choices.length];
    const types = typesOf(shape);
    const type = name === '' ? 'object' : (types.find((one) => one !== 'null') ?? types[0]);
    if (type === 'object') return objectOf(shape, around);
    if (type === 'array') return arrayOf(shape, name, around);
    if (type === 'number' || type === 'integer') return numberOf(shape, type, index);
    if (type === 'boolean') return index === 0;
    return type === 'null' ? null : textOf(shape, name, index);
  }

  function objectOf(shape: JsonObject, around: unknown[]): JsonObject | undefined {
    const members = membersOf(shape).sort((a, b) => Number(b.required) - Number(a.required));
    const required = members.filter((member) => member.required).length;
    const entries = members
      .slice(0, Math.max(required, numberOr(shape.minProperties, 0)))
      .map(({ name, schema }) => [name, make(schema ?? true, name || 'value', around)]);
    return entries.some(([, value]) => value === undefined)
      ? undefined
      : Object.fromEntries(entries);
  }

  function arrayOf(shape: JsonObject, name: string, around: unknown[]): unknown[] | undefined {
    const { first, rest } = itemsOf(shape);
    const least = numberOr(shape.minItems, 0);
    const length = Math.min(Math.max(least, first.length, 1), numberOr(shape.maxItems, MAX_VALUES));
    const items = Array.from({ length: Math.min(length, MAX_VALUES) }, (_, index) =>
      make(first[index] ?? rest, name, around, index),
    );
    if (!items.includes(undefined)) return items;
    return least === 0 ? [] : undefined;
  }

  const value = make(schema, '', []);
  return isJsonObject(value) ? value : {};
}

function numberOf(shape: JsonObject, type: string, index: number): number {
  const step = numberOr(shape.multipleOf, 1) || 1;
  const above = numberOr(shape.exclusiveMinimum, -Infinity);
  const below = numberOr(shape.exclusiveMaximum, Infinity);
  const least = Math.max(numberOr(shape.minimum, -Infinity), above);
  const most = Math.min(numberOr(shape.maximum, Infinity), below);
  const [lowest, highest] = [Math.ceil(least / step), Math.floor(most / step)];
  const candidates = [index + 1, lowest + index, lowest + 1, highest, highest - 1];
  const fits = (value: number) => value >= least && value <= most && value > above && value < below;
  const middle = (least + most) / 2;
  const between = type === 'number' && Number.isFinite(middle) ? middle : 1;
  return candidates.map((steps) => steps * step).find(fits) ?? between;
}

function textOf(shape: JsonObject, name: string, index: number): string {
  const least = Math.min(numberOr(shape.minLength, 0), MAX_TEXT);
  const { pattern, format } = shape;
  const formatted = BY_FORMAT.get(String(format));
  if (formatted) return formatted;
  if (typeof pattern === 'string') {
    const sample = patternSample(pattern);
    return sample.length >= least ? sample : patternSample(pattern, least - sample.length + 1);
  }
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').match(/[A-Za-z\d]+/g) ?? ['text'];
  const placeholder = words.join('_').toUpperCase() + (index > 0 ? index + 1 : '');
  return placeholder.padEnd(least, 'X').slice(0, numberOr(shape.maxLength, MAX_TEXT));
}

function numberOr(value: unknown, otherwise: number): number {
  return typeof value === 'number' ? value : otherwise;
}
