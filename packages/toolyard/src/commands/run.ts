import type { JsonObject, ListedTool } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import {
  createPlan,
  drawPlan,
  type Plan,
  planFromRequest,
  runPlan,
  type StepOutcome,
} from '@toolyard/planner';
import { isForModel } from '@toolyard/sdk';
import { needOf } from '../cli/caller-needs.js';
import { paint, printable } from '../cli/output.js';
import { renderResult } from '../cli/render-result.js';
import type { Session } from '../cli/session.js';
import {
  assignTyped,
  type Pairs,
  parseArgsOption,
  parsePairs,
  propertyOf,
} from '../cli/typed-arguments.js';
import { usageError } from '../cli/usage-error.js';
import { reportExtensions, settle } from '../operations/extensions.js';
import type { Toolyard } from '../toolyard.js';

const SHORTLIST = 15;

interface RunFlags {
  args?: string;
  ask?: string;
  dryRun?: boolean;
  mermaid?: boolean;
}

export async function run(session: Session, words: string[], flags: RunFlags): Promise<void> {
  const { output, signal, caller } = session;
  const targets = words.filter((word) => !word.includes('='));
  const pairs = parsePairs(words.filter((word) => word.includes('=')));
  const given = parseArgsOption(flags.args);
  if (targets.length > 0 === Boolean(flags.ask))
    throw usageError('Name the target tools, or give --ask TEXT, but not both.');
  const toolyard = await session.open();
  await settle(session.contextOf(toolyard));
  for (const status of reportExtensions(session.contextOf(toolyard)).map(({ status }) => status)) {
    const need = needOf(status, toolyard.config, caller);
    if (need) output.note(need.message);
    else if (status.error) output.warn(`${status.name} is down: ${status.error.message}`);
  }

  const inputs = keepExactNumbers(given, { ...given, ...Object.fromEntries(pairs) });
  const plan = flags.ask
    ? await askModel(toolyard, flags.ask, inputs, session)
    : await createPlan(toolyard, { targets, inputs, caller });
  typeInputs(plan, pairs, await toolyard.listTools({ caller }));
  const drawing = printable(drawPlan(plan, flags.mermaid ? 'mermaid' : 'text'));
  if (flags.dryRun || plan.problems.length > 0) {
    output.result({ plan }, () => drawing);
    if (plan.problems.length > 0) session.exitCode = 1;
    return;
  }
  if (!output.json) output.note(drawing);
  const outcome = await runPlan(toolyard, plan, {
    caller,
    signal,
    onProgress: (progress) => output.progress(progress),
  });
  output.result({ plan, ...outcome }, () => outcome.steps.map(renderStep).join('\n'));
  if (!outcome.ok) session.exitCode ||= 1;
}

async function askModel(
  toolyard: Toolyard,
  text: string,
  inputs: JsonObject,
  { caller, signal }: Session,
): Promise<Plan> {
  const { model } = toolyard;
  if (!model)
    throw usageError(
      '--ask needs a model. Add "model: { base_url, name }" to the config.',
      'CONFIG_INVALID',
    );
  const search = await toolyard.createSearch();
  const matches = await search.find(text, { limit: SHORTLIST, caller, signal });
  const tools = (await toolyard.listTools({ caller })).filter(isForModel);
  // The model may understand a request that shares no word with any tool.
  const shortlist =
    matches.length === 0 && tools.length <= SHORTLIST ? tools : matches.map(({ tool }) => tool);
  return planFromRequest(toolyard, text, { shortlist, model, inputs, caller, signal });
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

function renderStep({ tool, status, result, error, blockedBy = [] }: StepOutcome): string {
  if (status === 'skipped') return `- ${tool}: skipped, as it needs ${blockedBy.join(', ')}`;
  if (status === 'failed')
    return `${paint('red', '✗')} ${tool}: ${printable(error?.message ?? '')}`;
  return `${paint('green', '✓')} ${tool}\n${result ? renderResult(result) : ''}`;
}
