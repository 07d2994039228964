import { isJsonObject } from '@toolyard/core';
import { z } from 'zod';
import { resultBudgetOptions } from '../budget/result-budget.js';
import { limitsSomething, onStoreError, quotaFields } from '../quota/quota-rule.js';
import { circuitBreakerOptions } from '../recovery/circuit-breaker.js';
import { fallbackMap } from '../recovery/fallbacks.js';
import { retryOptions } from '../recovery/retry.js';
import { maxSlowdown, minCalls, rolloutFields } from '../rollout/rollout-spec.js';
import { closedObject, oneOrMany, parseOptions } from './parse-options.js';

/** Parses the `policy` section, with its seconds and snake_case, into each middleware's options. */
export function parsePolicySection(section: unknown) {
  return parseOptions(sectionSchema(), withoutNulls(section ?? {}), 'policy');
}

function sectionSchema() {
  const time = z.number('expected a number of seconds');
  const toMs = (value: number) => value * 1000;
  const seconds = time.min(0).max(2_000_000).transform(toMs).optional();
  const retry = closedObject({
    retries: retryOptions.shape.retries,
    jitter: retryOptions.shape.jitter,
    delay: seconds,
    max_delay: seconds,
  }).transform(({ delay, max_delay, ...rest }) => ({
    ...rest,
    delayMs: delay,
    maxDelayMs: max_delay,
  }));
  const circuitBreaker = closedObject({
    failures: circuitBreakerOptions.shape.failures,
    per: circuitBreakerOptions.shape.per,
    cooldown: seconds,
  }).transform(({ cooldown, ...rest }) => ({ ...rest, cooldownMs: cooldown }));
  const quota = closedObject({
    ...quotaFields,
    window: time.positive().transform(toMs).optional(),
    max_wait: seconds,
    on_store_error: onStoreError,
  })
    .refine(...limitsSomething)
    .transform(({ window, max_wait, on_store_error, ...rest }) => ({
      ...rest,
      windowMs: window,
      maxWaitMs: max_wait,
      onStoreError: on_store_error,
    }));
  const rollout = closedObject({
    ...rolloutFields,
    min_calls: minCalls,
    max_slowdown: maxSlowdown,
  }).transform(({ min_calls, max_slowdown, ...rest }) => ({
    ...rest,
    minCalls: min_calls,
    maxSlowdown: max_slowdown,
  }));
  const resultBudget = closedObject({
    max_chars: resultBudgetOptions.shape.maxChars,
    max_kept_chars: resultBudgetOptions.shape.maxKeptChars,
    keep: seconds,
  }).transform((given) => ({
    maxChars: given.max_chars,
    maxKeptChars: given.max_kept_chars,
    keepMs: given.keep,
  }));
  return closedObject({
    validation: z.boolean().default(true),
    retry: switchable(retry),
    circuit_breaker: switchable(circuitBreaker),
    quotas: oneOrMany(quota).default([]),
    fallbacks: fallbackMap.optional(),
    rollouts: z.record(z.string(), rollout).default({}),
    result_budget: switchable(resultBudget),
  });
}

/** `true` stands for the defaults, and `false` for absence. */
function switchable<Options extends z.ZodType>(options: Options) {
  const expand = (value: unknown) => (value === true ? {} : value === false ? undefined : value);
  return z.preprocess(expand, options.optional()).optional();
}

/** YAML writers leave `null` where a field is unset. The depth bounds a section that holds itself. */
function withoutNulls(value: unknown, depth = 4): unknown {
  if (depth === 0) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth - 1));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(entries.map(([key, member]) => [key, withoutNulls(member, depth - 1)]));
}
