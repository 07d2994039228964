import type { JsonObject } from '@toolyard/core';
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
  convert(node: unknown, path: string): Converted;
  /** Counts work. Throws a `RangeError` once there has been too much. */
  spend(steps: number): void;
  lose(path: string, keyword: string, message: string): void;
}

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

/** The value if it is an array, and otherwise none. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The JSON type of a value. */
export function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}
