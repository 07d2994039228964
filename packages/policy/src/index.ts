export {
  compileSchema,
  type SchemaCheck,
  type SchemaOptions,
  type SchemaProblem,
} from '@toolyard/sdk/schema';
export { type ResultBudgetOptions, resultBudget } from './budget/result-budget.js';
export { type BuiltPolicy, policySection } from './config/policy-section.js';
export { createPolicy, type Policy } from './create-policy.js';
export type { QuotaRule, QuotaScope } from './quota/quota-rule.js';
export { quotas } from './quota/quotas.js';
export { type CircuitBreakerOptions, circuitBreaker } from './recovery/circuit-breaker.js';
export { type FallbackMap, fallbacks } from './recovery/fallbacks.js';
export { type RetryOptions, retry } from './recovery/retry.js';
export type { RolloutSide, RolloutStatus } from './rollout/rollout-record.js';
export type { RolloutSpec } from './rollout/rollout-spec.js';
export { type Rollouts, rollouts } from './rollout/rollouts.js';
export type { Shaping, ShapingContext } from './shaping/shaping-context.js';
export { createShaping, shapingSection } from './shaping/shaping-section.js';
export { validation } from './validation/validation.js';
