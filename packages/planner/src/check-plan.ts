import { ToolyardError } from '@toolyard/core';
import { z } from 'zod';
import type { Plan } from './plan.js';

const link = z.object({ input: z.string(), from: z.string(), field: z.string() });
const runnable = z.object({
  steps: z.array(
    z.object({ tool: z.string(), args: z.record(z.string(), z.unknown()), links: z.array(link) }),
  ),
  problems: z.array(z.object({ message: z.string() })),
});

/** Refuses a plan that cannot run as a whole. It may have been saved and edited since it was made. */
export function checkPlan(plan: Plan): void {
  const refusal = (reason: string) =>
    new ToolyardError('INVALID_ARGUMENTS', `The plan cannot run. ${reason}`, {
      details: { problems: plan.problems },
    });
  if (plan.version !== 1) {
    throw refusal(
      `It has version ${plan.version}, and this Toolyard reads 1. Plan again, or upgrade.`,
    );
  }
  const parsed = runnable.safeParse(plan);
  if (!parsed.success)
    throw refusal(`It is malformed, so plan again.\n${z.prettifyError(parsed.error)}`);
  if (plan.problems.length > 0)
    throw refusal(plan.problems.map(({ message }) => message).join(' '));
  const earlier = new Set<string>();
  for (const { tool, links } of plan.steps) {
    const late = links.find(({ from }) => !earlier.has(from));
    if (late) throw refusal(`${tool} takes from ${late.from}, which must be an earlier step.`);
    if (earlier.has(tool)) throw refusal(`${tool} is a step twice. Remove one.`);
    earlier.add(tool);
  }
}
