import type { JsonObject, ListedTool } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { createPlan, drawPlan, type Plan, planFromRequest, runPlan } from '@toolyard/planner';
import { isForModel } from '@toolyard/sdk';
import type { Pairs } from '../cli/argument-words.js';
import { assignTyped, propertyOf } from '../cli/typed-arguments.js';
import { usageError } from '../cli/usage-error.js';
import { reportExtensions, settle } from './extensions.js';
import type { OperationContext } from './operation.js';

const SHORTLIST = 15;

export interface RunRequest {
  targets: string[];
  /** The words from which the model is to choose targets and inputs, in place of `targets`. */
  ask?: string | undefined;
  args: JsonObject;
  pairs: [string, string[]][];
  format: 'text' | 'mermaid';
  dryRun: boolean;
  /** Whether the plan is shown before it runs. */
  showsPlan: boolean;
}

export interface Ran {
  plan: Plan;
  drawing: string;
  /** Absent if nothing was called. */
  outcome?: Awaited<ReturnType<typeof runPlan>>;
}

export async function run(request: RunRequest, context: OperationContext): Promise<Ran> {
  const { manager, asker, options } = context;
  const { targets, ask, args } = request;
  const pairs: Pairs = new Map(request.pairs);
  await settle(context);
  for (const { status, need } of reportExtensions(context)) {
    if (need) context.note(need.message);
    else if (status.error) context.warn(`${status.name} is down: ${status.error.message}`);
  }

  const inputs = keepExactNumbers(args, { ...args, ...Object.fromEntries(pairs) });
  const plan = ask
    ? await askModel(ask, inputs, context)
    : await createPlan(manager, { targets, inputs, ...asker });
  typeInputs(plan, pairs, await manager.listTools(asker));
  const drawing = drawPlan(plan, request.format);
  if (request.dryRun || plan.problems.length > 0) return { plan, drawing };
  if (request.showsPlan) context.note(drawing);
  return { plan, drawing, outcome: await runPlan(manager, plan, options) };
}

async function askModel(
  text: string,
  inputs: JsonObject,
  { manager, asker, signal }: OperationContext,
): Promise<Plan> {
  const { model } = manager;
  if (!model)
    throw usageError(
      '--ask needs a model. Add "model: { base_url, name }" to the config.',
      'CONFIG_INVALID',
    );
  const search = await manager.createSearch();
  const matches = await search.find(text, { limit: SHORTLIST, ...asker, signal });
  const tools = (await manager.listTools(asker)).filter(isForModel);
  // The model may understand a request that shares no word with any tool.
  const shortlist =
    matches.length === 0 && tools.length <= SHORTLIST ? tools : matches.map(({ tool }) => tool);
  return planFromRequest(manager, text, { shortlist, model, inputs, ...asker, signal });
}

/** Turns the texts of each `key=value` into the type that the step which takes them wants. */
function typeInputs({ steps }: Plan, pairs: Pairs, tools: readonly ListedTool[]): void {
  for (const { tool, args } of steps) {
    const root = tools.find(({ name }) => name === tool)?.inputSchema ?? {};
    for (const [input, value] of Object.entries(args)) {
      const texts = [...pairs.values()].find((given) => given === value);
      if (texts) assignTyped(args, input, texts, propertyOf(root, input, root), root);
    }
  }
}
