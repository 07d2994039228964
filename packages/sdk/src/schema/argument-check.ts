import { isJsonObject, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { compileSchema, type SchemaCheck } from './compile-schema.js';
import type { SchemaProblem } from './schema-problems.js';
import { mentionsDefault, withDefaults } from './with-defaults.js';

/** Lists what is wrong with a call's arguments: nothing, if they pass. It never changes them. */
export type ArgumentCheck = (args: JsonObject) => SchemaProblem[];

/**
 * Compiles a tool's input schema, also one that mixes in older drafts. Arguments pass if they would
 * with their defaults. If the schema will not compile, never ends or takes over 1 s, `onUnusable` is
 * told once and all arguments pass. When Ajv cannot be loaded, it rejects with `UNAVAILABLE`.
 */
export async function compileArgumentCheck(
  schema: JsonObject,
  onUnusable: (cause: unknown) => void,
): Promise<ArgumentCheck> {
  let check: SchemaCheck | undefined;
  try {
    if (!acceptsAnyObject(schema)) check = await compileLeniently(schema);
  } catch (cause) {
    if (hasCode(cause, 'UNAVAILABLE')) throw cause;
    onUnusable(cause);
  }
  return (args) => {
    if (!check) return [];
    try {
      const { problems } = check(args);
      if (!problems || !mentionsDefault(schema)) return problems ?? [];
      // An absent member means its default, which may meet a requirement or lift one.
      return check(withDefaults(schema, args)).problems ?? [];
    } catch (cause) {
      if (!hasCode(cause, 'TIMEOUT') && !recursesAlone(check)) return [tooDeep(cause)];
      check = undefined;
      onUnusable(cause);
      return [];
    }
  };
}

/** Spares loading Ajv for a tool that takes no arguments. */
function acceptsAnyObject({ type, properties, $schema, ...rest }: JsonObject): boolean {
  const declared = isJsonObject(properties) ? Object.keys(properties).length : 0;
  return type === 'object' && declared === 0 && Object.keys(rest).length === 0;
}

async function compileLeniently(schema: JsonObject): Promise<SchemaCheck> {
  try {
    return await compileSchema(schema);
  } catch (cause) {
    if (!hasCode(cause, 'CONFIG_INVALID')) throw cause;
    // With no dialect named, draft-07's tuples compile too.
    const { $schema, ...body } = schema;
    return compileSchema(JSON.parse(JSON.stringify(body, withNumericBounds)));
  }
}

/** Draft 4 marked a bound as exclusive with a flag beside it. */
function withNumericBounds(_key: string, node: unknown): unknown {
  if (!isJsonObject(node)) return node;
  const bound = (flag: unknown, value: unknown) =>
    typeof flag === 'boolean' ? (flag ? value : undefined) : flag;
  return {
    ...node,
    exclusiveMinimum: bound(node.exclusiveMinimum, node.minimum),
    exclusiveMaximum: bound(node.exclusiveMaximum, node.maximum),
  };
}

/** Tells a schema that refers to itself without end from arguments that overflow a sound one. */
function recursesAlone(check: SchemaCheck): boolean {
  try {
    check({});
    return false;
  } catch {
    return true;
  }
}

function tooDeep(cause: unknown): SchemaProblem {
  return {
    field: '',
    message: `the value cannot be checked (${messageOf(cause)}). Pass plain JSON that is less deeply nested`,
  };
}

function hasCode(error: unknown, code: ToolyardError['code']): boolean {
  return error instanceof ToolyardError && error.code === code;
}
