import { createPlan, runPlan, type StepOutcome } from '@toolyard/planner';
import * as z from 'zod';
import { type Context, method, type Request } from './method.js';

const wish = z.object({
  targets: z.array(z.string()).min(1, 'choose at least one tool'),
  inputs: z.record(z.string(), z.unknown()),
});

/** Planning calls, and running the plan. */
export function planMethods({ yard: { manager } }: Context) {
  return {
    createPlan: method(wish, (request) => createPlan(manager, request)),
    // The page's copy of a plan is masked, so the plan that runs is made again.
    runPlan: method(wish, async (request, { signal, session, emit }: Request<StepOutcome>) =>
      runPlan(manager, await createPlan(manager, request), { signal, session, onStep: emit }),
    ),
  };
}
