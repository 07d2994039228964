export { type AskOptions, ask } from './ask.js';
export { createPlan, type PlanRequest } from './create-plan.js';
export { drawPlan } from './draw-plan.js';
export type { Link, Plan, Problem, Step } from './plan.js';
export { type PlanOutcome, type RunOptions, runPlan, type StepOutcome } from './run-plan.js';
