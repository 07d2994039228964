import { extensionKey, publicName, type ToolCall } from '@toolyard/core';
import { oneOrMany } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { closedObject, milliseconds } from '../config/parse-options.js';

/** What a quota can be kept apart by. */
export type QuotaScope = 'tool' | 'extension' | 'caller' | 'tenant';

/** A limit on calls. It needs `concurrency`, `rate` or both. */
export interface QuotaRule {
  /** Gives each of these an allowance of its own. Default: one for all the calls that match. */
  per?: QuotaScope | readonly QuotaScope[];
  /** Applies only to the tool with this public name. */
  tool?: string;
  /** Applies only to this extension. */
  extension?: string;
  /** Applies only to the caller with this id. */
  caller?: string;
  /** Applies only to this tenant. */
  tenant?: string;
  /** The most calls that run at once. */
  concurrency?: number;
  /** The size of a bucket of calls that refills evenly over `windowMs`. */
  rate?: number;
  /** Default 1,000. */
  windowMs?: number;
  /** The most calls that wait for each limit of one allowance, in this process. Default 100. */
  queue?: number;
  /** The longest that a call waits. Default 10,000. */
  maxWaitMs?: number;
  /** While the store fails, each process keeps the quota alone (`local`, the default) or refuses. */
  onStoreError?: 'local' | 'refuse';
}

const name = z.string().min(1).optional();

export const quotaFields = () => ({
  per: oneOrMany(z.enum(['tool', 'extension', 'caller', 'tenant']))
    .default([])
    .describe('Gives each of these an allowance of its own. Default: one for all.'),
  tool: name.describe('Applies only to the tool with this public name.'),
  extension: name.describe('Applies only to this extension.'),
  caller: name.describe('Applies only to the caller with this id.'),
  tenant: name.describe('Applies only to this tenant.'),
  concurrency: z.int().min(1).optional().describe('The most calls that run at once.'),
  rate: z
    .int()
    .min(1)
    .optional()
    .describe('The size of a bucket of calls that refills over the window.'),
  queue: z.int().min(0).default(100).describe('The most calls that wait, in each process.'),
});

export const onStoreError = z.enum(['local', 'refuse']).default('local');

/** The arguments of a zod refinement that asks a rule to limit something. */
export const limitsSomething = [
  (rule: { concurrency?: number; rate?: number }) => (rule.concurrency ?? rule.rate) !== undefined,
  'give it a concurrency, a rate or both',
] as const;

export const quotaRule = () =>
  closedObject({
    ...quotaFields(),
    windowMs: z.number().positive().default(1000),
    maxWaitMs: milliseconds.default(10_000),
    onStoreError,
  }).refine(...limitsSomething);

export type Rule = z.output<ReturnType<typeof quotaRule>>;

/** Parts a rule's rate from its concurrency, since a nested call may be held to only the first. */
export function singleLimits({ rate, concurrency, ...rest }: Rule): Rule[] {
  return [
    ...(rate === undefined ? [] : [{ ...rest, rate }]),
    ...(concurrency === undefined ? [] : [{ ...rest, concurrency }]),
  ];
}

/** Names a rule by what it says, so that replicas agree whatever the order of their rules. */
export function ruleId(rule: Rule): string {
  const { per, tool, extension, caller, tenant, concurrency, rate, windowMs } = rule;
  return [per.toSorted().join('+'), tool, extension, caller, tenant, concurrency, rate, windowMs]
    .map((part) => encodeURIComponent(part ?? ''))
    .join(',');
}

/** Whether two single limits are of one kind and on the same calls, whatever their amounts. */
export function limitSameCalls(a: Rule, b: Rule): boolean {
  const subjectOf = (rule: Rule) =>
    ruleId({ ...rule, concurrency: rule.concurrency && 1, rate: rule.rate && 1, windowMs: 1 });
  return subjectOf(a) === subjectOf(b);
}

/** Orders rules so that a flood meets its own limits before it takes up room in shared ones. */
export function narrowestFirst(a: Rule, b: Rule): number {
  const by = (rule: Rule, scope: 'caller' | 'tenant') => rule.per.includes(scope) || !!rule[scope];
  const rank = (rule: Rule) => (by(rule, 'caller') ? 2 : by(rule, 'tenant') ? 1 : 0);
  return rank(b) - rank(a) || Number(ruleId(a) > ruleId(b)) - Number(ruleId(a) < ruleId(b));
}

/** Says which of a rule's allowances a call draws on; `undefined` when the rule does not apply. */
export function allowanceOf(rule: Rule, call: ToolCall): string | undefined {
  const { caller, tool } = call;
  // The outer call holds a slot of such a rule already, and would wait for itself.
  if (call.nested && rule.concurrency !== undefined && !isAboutTools(rule)) return undefined;
  const versionOf = tool._meta?.['toolyard/version_of'];
  const toolName = versionOf === undefined ? call.name : publicName(tool.extension, versionOf);
  if (rule.tool !== undefined && rule.tool !== toolName && rule.tool !== call.name)
    return undefined;
  if (rule.caller !== undefined && rule.caller !== caller?.id) return undefined;
  if (rule.tenant !== undefined && rule.tenant !== caller?.tenant) return undefined;
  if (rule.extension !== undefined && !sameExtension(rule.extension, tool.extension))
    return undefined;
  const values = {
    tool: toolName,
    extension: tool.extension,
    // One id may be used in several tenants.
    caller: caller && [caller.tenant ?? null, caller.id],
    tenant: caller?.tenant,
  };
  return JSON.stringify(rule.per.map((scope) => values[scope]));
}

function isAboutTools({ per, tool, extension }: Rule): boolean {
  return !!tool || !!extension || per.includes('tool') || per.includes('extension');
}

function sameExtension(a: string, b: string): boolean {
  return a === b || extensionKey(a) === extensionKey(b);
}
