import type { JsonObject } from '@toolyard/core';
import { compileSchema, type SchemaCheck } from '@toolyard/policy';
import { compilePruner } from './pruner.js';

/** The checks on either side of a call. */
export interface Contract {
  input: SchemaCheck;
  /** May change the value that it is given. */
  output: SchemaCheck;
}

/** Validates and fills in defaults. */
export function compileInput(schema: JsonObject): Promise<SchemaCheck> {
  return compileSchema(schema, { defaults: true });
}

/** Drops what the schema does not declare, then validates and fills in defaults. */
export async function compileOutput(schema: JsonObject | undefined): Promise<SchemaCheck> {
  if (!schema) return (value) => ({ value });
  const check = await compileInput(schema);
  const prune = compilePruner(schema);
  return (value) => {
    prune(value);
    return check(value);
  };
}
