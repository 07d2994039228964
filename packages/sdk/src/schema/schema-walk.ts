import type { JsonObject } from '@toolyard/core';
import { checkCost } from '../check-cost.js';
import { resolveSchemaRef } from './json-pointer.js';
import { tolerantRegExp } from './tolerant-regexp.js';

const MAX_STEPS = 500_000;
const MAX_MATCHED_KEY = 256;

/** What one walk over a schema and a value shares: the bound on its work, and what it has found. */
export class SchemaWalk {
  /** The types that each schema allows. */
  readonly types = new Map<JsonObject, number>();
  readonly #root: JsonObject;
  #targets: Map<unknown, unknown> | undefined;
  #patterns: Map<string, RegExp | undefined> | undefined;
  #steps = 0;

  constructor(root: JsonObject) {
    this.#root = root;
  }

  /** Counts work. Throws a `RangeError` once there has been too much. */
  step(count = 1): void {
    this.#steps += count;
    if (this.#steps > MAX_STEPS) throw new RangeError('The schema takes too many steps.');
  }

  /** Where a reference leads. One that is no JSON pointer leads nowhere, which rules nothing out. */
  target(reference: unknown): unknown {
    this.#targets ??= new Map();
    if (!this.#targets.has(reference))
      this.#targets.set(reference, resolveSchemaRef(reference, this.#root));
    return this.#targets.get(reference);
  }

  /** Up to draft-07, the keywords beside a reference mean nothing. */
  isOnlyReference({ $ref }: JsonObject): boolean {
    return $ref !== undefined && /draft-0\d/.test(String(this.#root.$schema));
  }

  /** Whether a key matches a pattern, or `undefined` if it might take long to tell. */
  matches(pattern: string, key: string): boolean | undefined {
    this.step();
    this.#patterns ??= new Map();
    if (!this.#patterns.has(pattern)) {
      this.step(100);
      this.#patterns.set(pattern, quickRegExp(pattern));
    }
    return key.length > MAX_MATCHED_KEY ? undefined : this.#patterns.get(pattern)?.test(key);
  }
}

function quickRegExp(pattern: string): RegExp | undefined {
  try {
    return checkCost({ pattern }).isLinear ? tolerantRegExp(pattern, 'u') : undefined;
  } catch {
    // Compiling the schema reports a pattern that is malformed.
    return undefined;
  }
}
