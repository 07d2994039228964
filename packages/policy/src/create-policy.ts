import type { Middleware } from '@toolyard/core';
import { buildPolicy, policySection } from './config/policy-section.js';
import type { Rollouts } from './rollout/rollouts.js';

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
  const { middleware, rollouts } = buildPolicy(policySection.parse(section));
  return { middleware, rollouts };
}
