import { isJsonObject } from '@toolyard/core';
import { oneOrMany, switchable } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { resultBudgetOptions } from '../budget/result-budget.js';
import { limitsSomething, onStoreError, quotaFields } from '../quota/quota-rule.js';
import { circuitBreakerOptions } from '../recovery/circuit-breaker.js';
import { fallbackMap } from '../recovery/fallbacks.js';
import { retryOptions } from '../recovery/retry.js';
import { maxSlowdown, minCalls, rolloutFields } from '../rollout/rollout-spec.js';
import { closedObject, parseOptions } from './parse-options.js';

/** It is made on first use, since most configs have no `policy` section. */
export const policySchema = z
  .lazy(sectionSchema)
  .optional()
  .describe('Validation, retries, quotas, fallbacks, rollouts and result budgets.');

export type PolicySettings = z.output<ReturnType<typeof sectionSchema>>;

/** Parses the `policy` section, with its seconds and snake_case, into each middleware's options. */
export function parsePolicy(raw: unknown): PolicySettings | undefined {
  if (raw === undefined || raw === null) return undefined;
  return parseOptions(policySchema, withoutNulls(raw), 'policy');
}

function sectionSchema() {
  const time = z.number('expected a number of seconds');
  const toMs = (value: number) => value * 1000;
  const seconds = time.min(0).max(2_000_000).transform(toMs).optional();
  const retry = closedObject({
    retries: retryOptions().shape.retries.describe('Attempts after the first.'),
    jitter: retryOptions().shape.jitter.describe(
      'The fraction by which each wait varies either way.',
    ),
    delay: seconds.describe('Seconds before the first retry; it doubles each time. Default 1.'),
    max_delay: seconds.describe('The longest wait in seconds. Default 30.'),
  }).transform(({ delay, max_delay, ...rest }) => ({
    ...rest,
    delayMs: delay,
    maxDelayMs: max_delay,
  }));
  const circuitBreaker = closedObject({
    failures: circuitBreakerOptions().shape.failures.describe(
      'The faults in a row that open a circuit.',
    ),
    per: circuitBreakerOptions().shape.per.describe('What has a circuit of its own.'),
    cooldown: seconds.describe('Seconds that it stays open. Default 30.'),
  }).transform(({ cooldown, ...rest }) => ({ ...rest, cooldownMs: cooldown }));
  const quota = closedObject({
    ...quotaFields(),
    window: time
      .positive()
      .transform(toMs)
      .optional()
      .describe('Seconds in which an empty bucket fills. Default 1.'),
    max_wait: seconds.describe('The longest wait in seconds. Default 10.'),
    on_store_error: onStoreError.describe(
      'While the store fails, each process counts alone or refuses.',
    ),
  })
    .refine(...limitsSomething)
    .transform(({ window, max_wait, on_store_error, ...rest }) => ({
      ...rest,
      windowMs: window,
      maxWaitMs: max_wait,
      onStoreError: on_store_error,
    }));
  const rollout = closedObject({
    ...rolloutFields(),
    min_calls: minCalls.describe("The candidate's calls before it is judged."),
    max_slowdown: maxSlowdown.describe('Rolls back a candidate that is this many times slower.'),
  }).transform(({ min_calls, max_slowdown, ...rest }) => ({
    ...rest,
    minCalls: min_calls,
    maxSlowdown: max_slowdown,
  }));
  const resultBudget = closedObject({
    max_chars: resultBudgetOptions().shape.maxChars.describe('The most characters of one result.'),
    max_kept_chars: resultBudgetOptions().shape.maxKeptChars.describe(
      'The most characters of all kept results.',
    ),
    keep: seconds.describe('Seconds for which the rest can be read. Default 900.'),
  }).transform((given) => ({
    maxChars: given.max_chars,
    maxKeptChars: given.max_kept_chars,
    keepMs: given.keep,
  }));
  return closedObject({
    validation: z
      .boolean()
      .default(true)
      .describe("Refuses arguments that break a tool's input schema."),
    retry: switchable(retry).describe('Repeats failed calls where that is safe.'),
    circuit_breaker: switchable(circuitBreaker).describe('Stops calling what keeps failing.'),
    quotas: oneOrMany(quota).default([]).describe('Limits on the rate and concurrency of calls.'),
    fallbacks: fallbackMap().optional().describe('By tool, the tools that answer when it fails.'),
    rollouts: z.record(z.string(), rollout).default({}).describe('Canary rollouts by name.'),
    result_budget: switchable(resultBudget).describe(
      'Cuts large results, and offers read_result for the rest.',
    ),
  });
}

/** YAML writers leave `null` where a field is unset. The depth bounds a section that holds itself. */
function withoutNulls(value: unknown, depth = 4): unknown {
  if (depth === 0) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth - 1));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutNulls(member, depth - 1)]));
}
