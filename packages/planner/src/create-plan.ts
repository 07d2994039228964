import {
  type Caller,
  type ExtensionManager,
  type JsonObjectLike,
  ToolyardError,
} from '@toolyard/core';
import { isForModel } from '@toolyard/sdk';
import { buildPlan } from './build-plan.js';
import { namesOf } from './catalog.js';
import type { Plan } from './plan.js';

/** What to plan for. */
export interface CreatePlanOptions {
  /** The tools whose results are wanted, by public name or as `extension.tool`. */
  targets: readonly string[];
  /** Values at hand. `url` goes to each step with that parameter; `web__fetch.url` to that one alone. */
  inputs?: JsonObjectLike;
  /** Only this caller's tools are used. Default: the host. */
  caller?: Caller;
  /** The conversation, whose own tools are used too. Default none. */
  session?: string;
}

/** Plans the calls that lead to the targets, and calls nothing. What it cannot settle is in `problems`. */
export async function createPlan(
  manager: Pick<ExtensionManager, 'listTools'>,
  { targets, inputs = {}, caller, session }: CreatePlanOptions,
): Promise<Plan> {
  if (targets.length === 0)
    throw new ToolyardError('INVALID_ARGUMENTS', 'Name at least one tool to plan for.');
  // The host may name a tool that is only for an app, but no plan picks one by itself.
  const tools = (await manager.listTools({ caller, session })).filter(
    (tool) => isForModel(tool) || namesOf(tool).some((name) => targets.includes(name)),
  );
  return buildPlan(tools, targets, inputs);
}
