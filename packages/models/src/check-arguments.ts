import { isJsonObject, type JsonObject, messageOf } from '@toolyard/core';
import { timeBounded } from '@toolyard/sdk';
import type { ErrorObject } from 'ajv';

/** Gives what is wrong with some arguments, a line for each fault. */
export type Check = (args: JsonObject) => string[];

type Passes = (args: JsonObject) => boolean;

const MAX_FAULTS = 10;
const MAX_FAULT_LENGTH = 1000;
const OPTIONS = {
  allErrors: true,
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  logger: false,
  // Otherwise a parameter named `constructor` is always there, and never valid.
  ownProperties: true,
  // Both take a time that grows faster than the schema does.
  inlineRefs: false,
  code: { optimize: false },
} as const;

/** Compiles a tool's original schema. If that fails, `onBroken` is told and the tool itself judges. */
export async function compileCheck(
  schema: JsonObject,
  onBroken: (reason: string) => void,
): Promise<Check> {
  const text = JSON.stringify({ ...schema, $async: undefined }, withNumericBounds);
  const old = /draft-0[467]/.test(String(schema.$schema)) || text.includes('"items":[');
  const Validator = old ? (await import('ajv')).Ajv : (await import('ajv/dist/2020.js')).Ajv2020;
  // Patterns written for other languages often use escapes that Unicode mode refuses.
  const unicodeRegExp = text.includes('\\\\p{');
  try {
    const validate = new Validator({ ...OPTIONS, unicodeRegExp })
      .removeKeyword('id')
      .compile(JSON.parse(text));
    let passes: Passes | undefined = timeBounded<JsonObject, boolean>(schema, validate);
    return (args) => {
      try {
        if (!passes || passes(args)) return [];
      } catch (error) {
        // A schema that refers to itself without consuming anything overflows the stack, and a
        // slow one is stopped.
        passes = undefined;
        onBroken(messageOf(error));
        return [];
      }
      return [...new Set(validate.errors?.map(describe))].slice(0, MAX_FAULTS);
    };
  } catch (error) {
    onBroken(messageOf(error));
    return () => [];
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

function describe({ instancePath, message, params }: ErrorObject): string {
  const place = instancePath.slice(1).replaceAll('/', '.') || 'the arguments';
  const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  const fault = `${place} ${message}${detail === undefined ? '' : `: ${JSON.stringify(detail)}`}`;
  return fault.length > MAX_FAULT_LENGTH ? `${fault.slice(0, MAX_FAULT_LENGTH)}…` : fault;
}
