import { limitSameCalls, narrowestFirst, type Rule, ruleId, singleLimits } from './quota-rule.js';

/** One rate or one concurrency of a rule. */
export interface Limit {
  rule: Rule;
  /** Begins the keys of its ledgers. It holds the amount, so a changed limit has new ledgers. */
  prefix: string;
  /** The limits that a reload has replaced with this one. What they have used counts against it. */
  predecessors: Limit[];
  /** When its middleware's last call ended, in epoch milliseconds. */
  endedAt: number;
}

/** The limits of these rules, in the order in which a call meets them. `before` are those in use. */
export function limitsOf(rules: readonly Rule[], before: readonly Limit[]): Limit[] {
  const limits = rules
    .flatMap(singleLimits)
    .sort(narrowestFirst)
    .map((rule) => ({ rule, prefix: `policy:quota:${ruleId(rule)}:` }))
    .filter(({ prefix }, index, list) => list.findIndex((it) => it.prefix === prefix) === index);
  const dropped = before.filter(({ prefix }) => !limits.some((it) => it.prefix === prefix));
  return limits.map(({ rule, prefix }) => {
    const earlier =
      before.find((it) => it.prefix === prefix)?.predecessors ??
      replacedBy(rule, dropped).flatMap((it) => [it, ...it.predecessors]);
    const predecessors = earlier
      .filter((it) => it.prefix !== prefix && stillCounts(it, rule))
      .filter((one, index, list) => list.findIndex((it) => it.prefix === one.prefix) === index);
    return { rule, prefix, predecessors, endedAt: Infinity };
  });
}

/** A predecessor's slots count until its calls have ended, and its tokens for a window more. */
export function stillCounts({ endedAt }: Limit, { rate, windowMs }: Rule): boolean {
  return Date.now() < endedAt + (rate === undefined ? 0 : windowMs);
}

/** Of a rate a second and a rate a day on the same calls, each follows the one with its window. */
function replacedBy(rule: Rule, dropped: readonly Limit[]): Limit[] {
  const alike = dropped.filter((it) => limitSameCalls(it.rule, rule));
  const sameWindow = alike.filter((it) => it.rule.windowMs === rule.windowMs);
  return sameWindow.length > 0 ? sameWindow : alike;
}
