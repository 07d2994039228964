import {
  type Attachment,
  type Middleware,
  type Next,
  type ToolCall,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { z } from 'zod';
import { parseOptions } from '../config/parse-options.js';
import { Allowance } from './allowance.js';
import type { Claim } from './ledger.js';
import { LedgerStore } from './ledger-store.js';
import { type Limit, limitsOf } from './limits.js';
import { quotaExceeded } from './quota-errors.js';
import { allowanceOf, type QuotaRule, quotaRule, type Rule } from './quota-rule.js';

/** For each rule. Past it an idle allowance makes way; what it has used stays in the store. */
const MAX_ALLOWANCES = 10_000;

interface Quota extends Limit {
  allowances: Map<string, Allowance>;
}

/**
 * Holds calls to every rule that matches them, with counts in the manager's store. A call that
 * finds no room waits in a bounded queue, or fails with `QUOTA_EXCEEDED`.
 */
export function quotas(rules: readonly QuotaRule[]): Middleware {
  return quotasAfter([], rules).middleware;
}

/** Quotas that take over from those with the limits `before`, and count what these have used. */
export function quotasAfter(
  before: readonly Limit[],
  rules: readonly QuotaRule[],
): { middleware: Middleware; limits: Limit[] } {
  const limits = limitsOf(parseOptions(z.array(z.lazy(quotaRule)), rules, 'quotas'), before);
  const all = limits.map((limit): Quota => ({ ...limit, allowances: new Map() }));
  const ledgers = new LedgerStore();
  // A call that comes by again after a redirect is not counted twice by one allowance.
  const heldByCall = new Map<string, Allowance[]>();

  function open(quota: Quota, name: string): Allowance {
    const { rule, allowances } = quota;
    if (allowances.size >= MAX_ALLOWANCES) makeWay(rule, allowances);
    const settle = (claim: Claim, peek: boolean) => ledgers.claim(quota, name, claim, peek);
    const allowance: Allowance = new Allowance(rule, settle, () => {
      if (allowances.get(name) === allowance) allowances.delete(name);
    });
    allowances.set(name, allowance);
    return allowance;
  }

  async function run(call: ToolCall, next: Next): Promise<ToolResult> {
    // A task was counted when it was started.
    if (call.resumed) return next();
    const outer = heldByCall.get(call.id);
    const held: Allowance[] = [];
    let sent = false;
    try {
      for (const quota of all) {
        const name = allowanceOf(quota.rule, call);
        if (name === undefined) continue;
        const allowance = quota.allowances.get(name) ?? open(quota, name);
        if (outer?.includes(allowance)) continue;
        const admission = allowance.enter(call);
        if (admission) await admission;
        held.push(allowance);
      }
      sent = true;
      if (!outer) heldByCall.set(call.id, held);
      return await next();
    } finally {
      if (!outer) heldByCall.delete(call.id);
      for (const allowance of held) allowance.leave(sent);
    }
  }

  async function close(): Promise<void> {
    const reason = new ToolyardError('UNAVAILABLE', 'The manager closed before the call was sent.');
    const open = all.flatMap(({ allowances }) => [...allowances.values()]);
    await Promise.all(open.map((allowance) => allowance.close(reason)));
    for (const limit of limits) limit.endedAt = Date.now();
  }

  const middleware = Object.assign(run, {
    attach(attachment: Attachment) {
      ledgers.attachment = attachment;
      attachment.defer(close);
    },
  });
  return { middleware, limits };
}

function makeWay(rule: Rule, allowances: Map<string, Allowance>): void {
  const full = quotaExceeded(rule, 0);
  for (const [name, allowance] of allowances) {
    if (!allowance.idle) continue;
    allowances.delete(name);
    void allowance.close(full);
    return;
  }
  throw full;
}
