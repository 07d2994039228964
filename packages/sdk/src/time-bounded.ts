import type { JsonObject } from '@toolyard/core';
import { checkCost } from './check-cost.js';
import { within } from './time-limit.js';

const LIMIT_MS = 1000;

/**
 * Keeps an extension's schema from freezing the host. If the schema's patterns or references, or the
 * size of a value, could make `check` very slow, the function given back stops it after 1 s and throws
 * `TIMEOUT`. A check that the machine held up is run once more. In a browser nothing can be stopped.
 */
export function timeBounded<Value, Verdict>(
  schema: JsonObject,
  check: (value: Value) => Verdict,
): (value: Value) => Verdict {
  const { weigh } = checkCost(schema);
  return (value) =>
    weigh(value) === 'quick' ? check(value) : within(LIMIT_MS, () => check(value));
}
