import { messageOf, ToolyardError } from '@toolyard/core';
import type { Rule } from './quota-rule.js';

/** The refusal of a call for which a quota has no room. */
export function quotaExceeded(rule: Rule, waitMs: number): ToolyardError {
  const limits = [
    rule.concurrency !== undefined && `${rule.concurrency} calls at once`,
    rule.rate !== undefined && `${rule.rate} calls in ${rule.windowMs / 1000} s`,
  ];
  const scopes = [
    ...rule.per.map((scope) => `each ${scope}`),
    ...(['tool', 'extension', 'caller', 'tenant'] as const).map(
      (scope) => rule[scope] !== undefined && `${scope} ${rule[scope]}`,
    ),
  ];
  const retryAfterMs = waitMs > 0 ? Math.ceil(waitMs) : 1000;
  const limit = limits.filter(Boolean).join(' and ');
  const scope = scopes.filter(Boolean).join(', ') || 'all callers';
  return new ToolyardError(
    'QUOTA_EXCEEDED',
    `The quota of ${limit} for ${scope} is used up, so the call was not sent. Try again in ${Math.ceil(retryAfterMs / 1000)} s.`,
    { details: { retryAfterMs } },
  );
}

/** The refusal of a call whose quota cannot be looked up. */
export function quotaUnknown(cause: unknown): ToolyardError {
  return new ToolyardError(
    'UNAVAILABLE',
    `The call was not sent, because its quota cannot be checked. ${messageOf(cause)}`,
    { cause },
  );
}
