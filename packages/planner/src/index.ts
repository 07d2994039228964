export { type CreatePlanOptions, createPlan } from './create-plan.js';
export { drawPlan } from './draw-plan.js';
export type { Plan, PlanLink, PlanProblem, PlanStep } from './plan.js';
export { type PlanFromRequestOptions, planFromRequest } from './plan-from-request.js';
export { type PlanOutcome, type RunPlanOptions, runPlan, type StepOutcome } from './run-plan.js';
