import type { Middleware } from '@toolyard/core';
import { type BuiltSection, defineSection } from '@toolyard/sdk/sections';
import { KeptResults } from '../budget/kept-results.js';
import { resultBudgetOver } from '../budget/result-budget.js';
import { quotasAfter } from '../quota/quotas.js';
import { circuitBreaker } from '../recovery/circuit-breaker.js';
import { fallbacks } from '../recovery/fallbacks.js';
import { retry } from '../recovery/retry.js';
import { type ReloadableRollouts, type Rollouts, reloadableRollouts } from '../rollout/rollouts.js';
import { validation } from '../validation/validation.js';
import { type PolicySettings, parsePolicy, policySchema } from './policy-schema.js';

/** What the `policy` section builds. */
export interface BuiltPolicy extends BuiltSection {
  /** The chain, outermost first. */
  middleware: Middleware[];
  /** It is in `middleware`, and is the same one after every reload. */
  rollouts: Rollouts;
  /** What the next build takes over. */
  state: {
    settings: Partial<PolicySettings>;
    canaries: ReloadableRollouts;
    validate: Middleware;
    kept: KeptResults;
    quotas: ReturnType<typeof quotasAfter>;
    breaker: Middleware | undefined;
  };
}

/** The `policy` section. When it is absent, the chain only validates arguments. */
export const policySection = defineSection({
  name: 'policy',
  schema: policySchema,
  parse: parsePolicy,
  build: (settings, _context, running?: BuiltPolicy) => buildPolicy(settings, running),
});

export function buildPolicy(
  settings: Partial<PolicySettings> = {},
  running?: BuiltPolicy,
): BuiltPolicy {
  const before = running?.state;
  const unchanged = (key: keyof PolicySettings) =>
    JSON.stringify(settings[key]) === JSON.stringify(before?.settings[key]) ? before : undefined;
  const specs = Object.entries(settings.rollouts ?? {}).map(([name, spec]) => ({ name, ...spec }));
  const state = {
    settings,
    canaries: before?.canaries ?? reloadableRollouts(specs),
    validate: before?.validate ?? validation(),
    kept: before?.kept ?? new KeptResults(),
    quotas:
      unchanged('quotas')?.quotas ??
      quotasAfter(before?.quotas.limits ?? [], settings.quotas ?? []),
    breaker:
      unchanged('circuit_breaker')?.breaker ??
      (settings.circuit_breaker && circuitBreaker(settings.circuit_breaker)),
  };
  const { rollouts } = state.canaries;
  const validate = settings.validation !== false && state.validate;
  const limit = state.quotas.limits.length > 0 && state.quotas.middleware;
  const chain = [
    settings.result_budget && resultBudgetOver(state.kept, settings.result_budget),
    validate,
    limit,
    // Outside both, so that a fallback answers without a wait and a rollout sees every failed attempt.
    settings.retry && retry(settings.retry),
    settings.fallbacks && fallbacks(settings.fallbacks),
    rollouts,
    // A redirected call also meets the schema and the quotas of the tool that now serves it.
    validate && (settings.fallbacks || specs.length > 0) && again(validate),
    limit && again(limit),
    state.breaker,
  ];
  const middleware = chain.filter((link) => typeof link === 'function');
  return { middleware, rollouts, state, commit: before?.canaries.prepare(specs) };
}

/** The same middleware for a second place in the chain, without being attached twice. */
function again(middleware: Middleware): Middleware {
  return (call, next) => middleware(call, next);
}
