import { createHash } from 'node:crypto';
import { ToolyardError } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { createPlan, type Plan, runPlan, type StepOutcome } from '@toolyard/planner';
import * as z from 'zod';
import type { Asker } from '../actor.js';
import { type Context, method, type Request } from './method.js';

const wish = z.object({
  targets: z.array(z.string()).min(1, 'choose at least one tool'),
  inputs: z.record(z.string(), z.unknown()),
});
const CHANGED =
  'The tools have changed since this plan was drawn, so nothing was called. Press Make plan again.';

/** Planning calls, and running the plan. */
export function planMethods({ yard: { manager }, masker }: Context) {
  const planFor = (asker: Asker, request: z.output<typeof wish>): Promise<Plan> =>
    createPlan({ listTools: () => manager.listTools(asker) }, request);

  return {
    createPlan: method(
      wish,
      async (request, { asker }) => {
        const plan = await planFor(asker, request);
        return { plan: masker.mask(plan), digest: digestOf(plan) };
      },
      { masksItself: true },
    ),
    // The page's copy of a plan is masked, so the plan is made again, and runs if it is the same.
    runPlan: method(
      wish.extend({ digest: z.string() }),
      async ({ digest, ...request }, { signal, asker, emit }: Request<StepOutcome>) => {
        const plan = await planFor(asker, request);
        if (digestOf(plan) !== digest) throw new ToolyardError('INVALID_ARGUMENTS', CHANGED);
        return runPlan(manager, plan, { ...asker, signal, onStep: emit });
      },
    ),
  };
}

function digestOf({ steps, problems }: Plan): string {
  return createHash('sha256').update(stringifyJson({ steps, problems })).digest('hex');
}
