import { isJsonObject, type JsonObject } from '@toolyard/core';
import { exactNumber, keepExactNumbers, parseJson, setExactNumber } from '@toolyard/core/json';
import { type Holder, memberSchemas } from './member-schemas.js';
import { SchemaWalk } from './schema-walk.js';
import { allowedTypes, TYPE, typeOf } from './value-types.js';

const MAX_LEVELS = 64;
/** Reading a value anew costs far more than passing over it, above all if it fails to parse. */
const STEPS_TO_READ = 20;
const MAY_BE_JSON = /^(?:\s*[[{]|-?\d|(?:true|false|null)$)/;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const INTEGER = /^(-?(?:0|[1-9]\d*))(?:\.0+)?$/;
/** A number of more significant digits than this may have been rounded when it was parsed. */
const SURE_DIGITS = 15;

/** How to convert arguments. */
export interface ConvertOptions {
  /** Whether `JSON.parse` has read them, so that 3.1 may have been written as 3.10. Default false. */
  digitsLost?: boolean;
}

/** One conversion, from the root of the arguments down. */
type Conversion = ConvertOptions & { walk: SchemaWalk };

/**
 * Converts each value of a model's arguments whose JSON type the schema rules out, where there is one
 * reading and nothing is lost: JSON text becomes its value, and a number or boolean becomes its text.
 * It judges nothing and never changes its input, which it gives back if there is nothing to convert.
 */
export function convertArguments(
  args: JsonObject,
  schema: JsonObject,
  { digitsLost }: ConvertOptions = {},
): JsonObject {
  try {
    return convertMembers(args, schema, { walk: new SchemaWalk(schema), digitsLost }, 0);
  } catch (error) {
    // The steps ran out. The check that follows has the last word.
    if (error instanceof RangeError) return args;
    throw error;
  }
}

function convertMembers<Given extends Holder>(
  holder: Given,
  schema: unknown,
  conversion: Conversion,
  level: number,
): Given {
  const { walk } = conversion;
  const schemaOf = level < MAX_LEVELS && memberSchemas(schema, holder, walk);
  if (!schemaOf) return holder;
  let result = holder;
  for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
    walk.step();
    const value: unknown = Reflect.get(holder, key);
    if (value === null || (typeof value === 'string' && !MAY_BE_JSON.test(value))) continue;
    const member = schemaOf(key);
    const reading = isHolder(value)
      ? { value }
      : readingOf(holder, key, allowedTypes(member, walk), conversion);
    if (!reading) continue;
    const converted = isHolder(reading.value)
      ? convertMembers(reading.value, member, conversion, level + 1)
      : reading.value;
    if (converted === value) continue;
    if (result === holder) result = copyOf(holder);
    if (reading.digits) setExactNumber(result, key, reading.digits);
    else Reflect.set(result, key, converted);
  }
  return result;
}

type Reading = { value: unknown; digits?: string };

/** What a scalar has to mean, if its own type is not among those allowed. */
function readingOf(
  holder: Holder,
  key: string | number,
  allowed: number,
  { walk, digitsLost }: Conversion,
): Reading | undefined {
  const value: unknown = Reflect.get(holder, key);
  if (allowed & (typeof value === 'number' ? TYPE.number : typeOf(value))) return undefined;
  walk.step(STEPS_TO_READ);
  if (typeof value === 'string') return fromText(value, allowed);
  if (!(allowed & TYPE.string)) return undefined;
  // A flag could as well be meant for 0 or 1, and the other way round.
  if (typeof value === 'boolean') return allowed & TYPE.number ? undefined : { value: `${value}` };
  if (typeof value !== 'number') return undefined;
  if (allowed & TYPE.boolean && (value === 0 || value === 1)) return undefined;
  const digits = exactNumber(holder, key);
  if (digits === undefined) return undefined;
  if (digits !== `${value}` || Number.isSafeInteger(value)) return { value: digits };
  return digitsLost || mayBeRounded(value) ? undefined : { value: digits };
}

function fromText(text: string, allowed: number): Reading | undefined {
  if (NUMBER.test(text)) {
    const digits =
      allowed & TYPE.fraction ? text : allowed & TYPE.integer ? INTEGER.exec(text)?.[1] : undefined;
    const value = Number(digits);
    return Number.isFinite(value) ? { value, digits } : undefined;
  }
  if (/^-?\d/.test(text)) return undefined;
  try {
    const value = parseJson(text);
    return allowed & typeOf(value) ? { value } : undefined;
  } catch {
    // It is not JSON, and the check will say which type was wanted.
    return undefined;
  }
}

/** For a number that is no safe integer: whether a client or SDK on the way may have rounded it. */
function mayBeRounded(value: number): boolean {
  return (
    Number.isInteger(value) ||
    /e/.test(`${value}`) ||
    Number(value.toPrecision(SURE_DIGITS)) !== value
  );
}

function isHolder(value: unknown): value is Holder {
  return Array.isArray(value) || isJsonObject(value);
}

function copyOf<Given extends Holder>(holder: Given): Given {
  return keepExactNumbers(
    holder,
    Array.isArray(holder) ? Object.assign([], holder) : { ...holder },
  );
}
