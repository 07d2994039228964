import type { Middleware } from '@toolyard/core';
import type { SectionArgument } from '@toolyard/sdk/sections';
import { buildPolicy, policySection } from './config/policy-section.js';
import type { Rollouts } from './rollout/rollouts.js';

/** The middleware that a `policy` section asks for. */
export interface Policy {
  /** For one manager's `middleware` option, outermost first. */
  middleware: Middleware[];
  /** It is in `middleware` even when the section has no rollout, so that one can be started later. */
  rollouts: Rollouts;
}

/** Builds the chain for a config with no `policy` section, which only validates arguments. */
export function createPolicy(): Policy;
/**
 * Builds the chain from the config's `policy` section, which may be absent.
 * Throws `CONFIG_INVALID`, naming the field, for a section that it cannot use.
 */
export function createPolicy<const Given extends object>(
  section: SectionArgument<Given, typeof policySection.schema>,
): Policy;
export function createPolicy(section?: unknown): Policy {
  const { middleware, rollouts } = buildPolicy(policySection.parse(section));
  return { middleware, rollouts };
}
