import type { Middleware } from '@toolyard/core';
import { resultBudget } from './budget/result-budget.js';
import { parsePolicySection } from './config/policy-section.js';
import { quotas } from './quota/quotas.js';
import { circuitBreaker } from './recovery/circuit-breaker.js';
import { fallbacks } from './recovery/fallbacks.js';
import { retry } from './recovery/retry.js';
import { type Rollouts, rollouts } from './rollout/rollouts.js';
import { validation } from './validation/validation.js';

/** The middleware that a `policy` section asks for. */
export interface Policy {
  /** For one manager's `middleware` option, outermost first. */
  middleware: Middleware[];
  /** It is in `middleware` even when the section has no rollout, so that one can be started later. */
  rollouts: Rollouts;
}

/**
 * Builds the chain from the config's `policy` section; with none, it only validates arguments.
 * Throws `CONFIG_INVALID`, naming the field, for a section that it cannot use.
 */
export function createPolicy(section?: unknown): Policy {
  if (section === undefined || section === null) {
    const idle = rollouts();
    return { middleware: [validation(), idle], rollouts: idle };
  }
  const options = parsePolicySection(section);
  const specs = Object.entries(options.rollouts).map(([name, spec]) => ({ name, ...spec }));
  const canaries = rollouts(specs);
  const validate = options.validation && validation();
  const limit = options.quotas.length > 0 && quotas(options.quotas);
  const chain = [
    options.result_budget && resultBudget(options.result_budget),
    validate,
    limit,
    // Outside both, so that a fallback answers without a wait and a rollout sees every failed attempt.
    options.retry && retry(options.retry),
    options.fallbacks && fallbacks(options.fallbacks),
    canaries,
    // A redirected call also meets the schema and the quotas of the tool that now serves it.
    validate && (options.fallbacks || specs.length > 0) && again(validate),
    limit && again(limit),
    options.circuit_breaker && circuitBreaker(options.circuit_breaker),
  ];
  return { middleware: chain.filter((link) => typeof link === 'function'), rollouts: canaries };
}

/** The same middleware for a second place in the chain, without being attached twice. */
function again(middleware: Middleware): Middleware {
  return (call, next) => middleware(call, next);
}
