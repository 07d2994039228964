import type { JsonObject } from '@toolyard/core';
import { wellFormedJson } from '../well-formed.js';
import type { Dialect } from './dialects.js';

/** A schema in a provider's terms, and the way back from a value that a model wrote for it. */
export interface Converted {
  schema: JsonObject;
  restore(value: unknown): unknown;
  /** For a reference, the schema to which it leads. */
  target?(): JsonObject | undefined;
}

/** What the conversion of one tool's schema shares. Paths are JSON pointers into the original. */
export interface Conversion {
  readonly dialect: Dialect;
  readonly root: JsonObject;
  /** Set when the whole schema would pass the provider's limits. False means that there is no room. */
  readonly allowance?: {
    takeProperties(keys: readonly string[]): boolean;
    takeChoices(choices: readonly unknown[]): boolean;
  };
  convert(node: unknown, path: string): Converted;
  /** Counts work. Throws a `RangeError` once there has been too much. */
  spend(steps: number): void;
  lose(path: string, keyword: string, message: string): void;
}

/** Copying this many characters counts as one step of work. */
export const CHARS_A_STEP = 100;

export const unchanged = (value: unknown): unknown => value;

/** Adds a sentence to a schema's description. */
export function noting(schema: JsonObject, note: string): JsonObject {
  const { description, anyOf } = schema;
  // Gemini takes nothing beside anyOf.
  if (Array.isArray(anyOf) && Object.keys(schema).length === 1) {
    return { anyOf: anyOf.map((branch) => noting(branch, note)) };
  }
  return { ...schema, description: description ? `${description} (${note})` : note };
}

/** Adds sentences to the description of a schema that is still to be converted. */
export function withNotes(node: JsonObject, notes: readonly string[]): JsonObject {
  return notes.length > 0 ? noting({ description: undefined, ...node }, notes.join(', ')) : node;
}

/** A value as a description quotes it. */
export function quoted(value: unknown, conversion: Conversion): string {
  const json = JSON.stringify(value) ?? 'null';
  conversion.spend(json.length / CHARS_A_STEP);
  return wellFormedJson(json);
}

/** Reports that a keyword moves to the description, and gives the words for it. */
export function told(
  keyword: string,
  value: unknown,
  path: string,
  conversion: Conversion,
  why?: string,
): string {
  conversion.lose(path, keyword, `moved to the description${why ? `, since ${why}` : ''}`);
  return `${keyword}: ${quoted(value, conversion)}`;
}

/** The value if it is an array, and otherwise none. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The JSON type of a value. */
export function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}
