import { isJsonObject, type JsonObject, messageOf } from '@toolyard/core';
import { hasCode } from '../error-code.js';
import { timeBounded } from '../time-bounded.js';
import { compileSchema, type SchemaCheck } from './compile-schema.js';
import { isExplosive } from './explosive-schema.js';
import type { SchemaProblem } from './schema-problems.js';
import { mentionsDefault, withDefaults } from './with-defaults.js';

/** Lists what is wrong with a call's arguments: nothing, if they pass. It never changes them. */
export type ArgumentCheck = (args: JsonObject) => SchemaProblem[];

/**
 * Compiles a tool's input schema, also one that mixes in older drafts. Arguments pass if they would
 * with their defaults. Those that take too long to check are refused. If the schema will not compile,
 * or its references multiply or never end, `onUnusable` is told once and all arguments pass. When
 * Ajv cannot be loaded, it rejects with `UNAVAILABLE`.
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
  let filled: ((args: JsonObject) => unknown) | false | undefined;
  let explosive: boolean | undefined;
  return (args) => {
    if (!check) return [];
    try {
      const { problems } = check(args);
      if (!problems) return [];
      filled ??=
        mentionsDefault(schema) && timeBounded(schema, (given) => withDefaults(schema, given));
      // An absent member means its default, which may meet a requirement or lift one.
      return filled ? (check(filled(args)).problems ?? []) : problems;
    } catch (cause) {
      const isCostly = hasCode(cause, 'TIMEOUT', 'TOO_LARGE');
      // No caller may switch a sound schema's check off by what it passes.
      if (isCostly) explosive ??= isExplosive(schema);
      if (isCostly && !explosive) return [tooCostly(cause)];
      if (!isCostly && !recursesAlone(check)) return [tooDeep(cause)];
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
    const isMalformed =
      hasCode(cause, 'CONFIG_INVALID') && !hasCode(Object(cause).cause, 'TIMEOUT');
    if (!isMalformed) throw cause;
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

function tooCostly(cause: unknown): SchemaProblem {
  const [reason = ''] = messageOf(cause).split('. ');
  return {
    field: '',
    message: `the value cannot be checked (${reason}). Check each text against its pattern, or pass less at once`,
  };
}
