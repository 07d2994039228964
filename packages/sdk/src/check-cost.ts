import { isJsonObject, type JsonObject } from '@toolyard/core';

/** Roughly the steps that take some tens of milliseconds. */
const BUDGET = 5e7;
/** A value of more members than this is large, as is one of more characters or levels. */
const MANY_MEMBERS = 10_000;
const MANY_CHARS = 100_000;
const MANY_LEVELS = 64;
const SHORT_SCHEMA = 5000;

/** `quick`: sure to be checked at once. `doubtful`: small, but may meet a slow part of the schema. */
export type Weight = 'quick' | 'doubtful' | 'large';

/** What checking against one schema may cost. */
export interface CheckCost {
  /** The length of the schema as JSON. */
  chars: number;
  references: number;
  /** Whether a check takes about as long as reading the value does. */
  isLinear: boolean;
  /** Reads no more of a value than it takes to call it large. */
  weigh(value: unknown): Weight;
}

/** Being able to stop a check costs more than most checks do, so this tells which ones need it. */
export function checkCost(schema: JsonObject, checksFormats = false): CheckCost {
  let references = 0;
  let hasSlowFormat = false;
  const patterns: string[] = [];
  const chars = JSON.stringify(schema, (key, value: unknown) => {
    if (key === '$ref' || key === '$dynamicRef' || key === '$recursiveRef') references++;
    // Of the formats, this one's regular expression backtracks without a bound.
    if (checksFormats && key === 'format' && value === 'url') hasSlowFormat = true;
    if (key === 'pattern' && typeof value === 'string') patterns.push(value);
    if (key === 'patternProperties' && isJsonObject(value))
      for (const pattern of Object.keys(value)) patterns.push(pattern);
    return value;
  }).length;
  const degree = patterns.reduce((most, pattern) => Math.max(most, degreeOf(pattern)), 0);
  const isUnbounded = references > 1 || hasSlowFormat || degree === Number.POSITIVE_INFINITY;

  function weigh(value: unknown): Weight {
    const size = { members: 0, chars: 0, longest: 0 };
    if (!measure(value, size, 0)) return 'large';
    const matching = degree && patterns.length * size.chars * size.longest ** (degree - 1);
    const steps = (size.members + size.chars / 50) * chars + matching;
    return isUnbounded || steps > BUDGET ? 'doubtful' : 'quick';
  }
  const isLinear = references === 0 && !hasSlowFormat && degree <= 1 && chars <= SHORT_SCHEMA;
  return { chars, references, isLinear, weigh };
}

/** Adds a value to `size`, and stops with false as soon as that is large. */
function measure(
  value: unknown,
  size: { members: number; chars: number; longest: number },
  level: number,
): boolean {
  if (++size.members > MANY_MEMBERS || level > MANY_LEVELS) return false;
  if (typeof value === 'string') {
    size.chars += value.length;
    if (value.length > size.longest) size.longest = value.length;
    return size.chars <= MANY_CHARS;
  }
  if (Array.isArray(value)) {
    for (const item of value) if (!measure(item, size, level + 1)) return false;
  } else if (isJsonObject(value)) {
    for (const key in value)
      if (!measure(key, size, level) || !measure(value[key], size, level + 1)) return false;
  }
  return true;
}

/** The power of a text's length with which the time of a match may grow. */
function degreeOf(pattern: string): number {
  const repeats = pattern.split(/[*+?{]/).length - 1;
  const choices = pattern.split('|').length - 1;
  const hasManyPaths = choices > 3 && pattern.split('(').length > 4;
  const isWild = /\)[*+{]|\\[1-9k]/.test(pattern) || pattern.length > 200;
  if (isWild || hasManyPaths || repeats > 2) return Number.POSITIVE_INFINITY;
  // A pattern that is not anchored is tried from every position.
  return Math.max(1, repeats + (pattern.startsWith('^') && choices === 0 ? 0 : 1));
}
