import {
  type ErrorCode,
  type ExtensionManager,
  type JsonObject,
  messageOf,
  type RequestOptions,
  type ToolResult,
  ToolyardError,
} from '@toolyard/core';
import { copyExactNumber, keepExactNumbers, parseJson } from '@toolyard/core/json';
import { checkPlan } from './check-plan.js';
import { valueAt } from './fields.js';
import type { Plan, PlanLink, PlanStep } from './plan.js';

/** How one step ended. */
export interface StepOutcome {
  /** The public name of the step's tool. */
  tool: string;
  /** `skipped` means that a step on which it depends did not succeed, so it was never called. */
  status: 'ok' | 'failed' | 'skipped';
  /** What it was called with. */
  args?: JsonObject;
  /** Present whenever the tool ran, also with `isError`. */
  result?: ToolResult;
  /** Why it `failed`. `TOOL_ERROR` is a result with `isError`. */
  error?: { code: ErrorCode | 'TOOL_ERROR'; message: string };
  /** The steps whose output it lacked, when `skipped`. */
  blockedBy?: string[];
  /** How long its call took. */
  durationMs?: number;
}

/** How a run ended. */
export interface PlanOutcome {
  /** True when every step succeeded. */
  ok: boolean;
  /** In the order of the plan. */
  steps: StepOutcome[];
}

/** Options of a run. The request options apply to each call. */
export interface RunPlanOptions extends RequestOptions {
  /** Told as each step ends. */
  onStep?: (outcome: StepOutcome) => void;
}

/** Runs each step as soon as its suppliers have finished. Rejects only if the plan has problems. */
export async function runPlan(
  manager: Pick<ExtensionManager, 'callTool'>,
  plan: Plan,
  { onStep, ...options }: RunPlanOptions = {},
): Promise<PlanOutcome> {
  checkPlan(plan);
  const running = new Map<string, Promise<StepOutcome>>();

  async function run({ tool, args: known, links }: PlanStep): Promise<StepOutcome> {
    const suppliers = await Promise.all(links.map(({ from }) => running.get(from)));
    const blockedBy = links
      .filter((_, index) => suppliers[index]?.status !== 'ok')
      .map(({ from }) => from);
    if (blockedBy.length > 0)
      return { tool, status: 'skipped', blockedBy: [...new Set(blockedBy)] };
    const started = performance.now();
    let args: JsonObject | undefined;
    const ended = (outcome: Omit<StepOutcome, 'tool'>) => ({
      tool,
      args,
      ...outcome,
      durationMs: performance.now() - started,
    });
    try {
      const linked = links.map((link, index) => take(link, suppliers[index]?.result));
      const all = {
        ...known,
        ...Object.fromEntries(linked.map(({ input, value }) => [input, value])),
      };
      for (const key of Object.keys(known))
        if (!links.some(({ input }) => input === key)) copyExactNumber(known, key, all);
      for (const taken of linked) copyExactNumber(taken, 'value', all, taken.input);
      // Each step gets its own copy, so that none can alter what another sees.
      args = keepExactNumbers(all, structuredClone(all));
      const result = await manager.callTool(tool, args, options);
      if (!result.isError) return ended({ status: 'ok', result });
      const message = textOf(result) || 'The tool failed and gave no reason.';
      return ended({ status: 'failed', result, error: { code: 'TOOL_ERROR', message } });
    } catch (error) {
      const code = error instanceof ToolyardError ? error.code : 'PROTOCOL';
      return ended({ status: 'failed', error: { code, message: messageOf(error) } });
    }
  }

  for (const step of plan.steps) running.set(step.tool, run(step));
  const steps = await Promise.all(
    [...running.values()].map(async (step) => {
      const outcome = await step;
      onStep?.(outcome);
      return outcome;
    }),
  );
  return { ok: steps.every(({ status }) => status === 'ok'), steps };
}

function take(
  { input, from, field }: PlanLink,
  result: ToolResult | undefined,
): { input: string; value: unknown } {
  const lacking = (cause?: unknown) =>
    new ToolyardError(
      'INVALID_ARGUMENTS',
      result?._meta?.['toolyard/truncated']
        ? `The result budget cut the output of ${from}, and what is left has no field ${field}. Raise policy.result_budget.max_chars, or give ${input} as an input.`
        : `The output of ${from} has no field ${field}. Give ${input} as an input.`,
      { cause },
    );
  let output = result?.structuredContent;
  try {
    output ??= parseJson(textOf(withoutNotice(result)));
  } catch (cause) {
    throw lacking(cause);
  }
  const path = valueAt(output, [field]) === undefined ? field.split('.') : [field];
  const value = valueAt(output, path);
  if (value === undefined) throw lacking();
  const holder = valueAt(output, path.slice(0, -1));
  return copyExactNumber(holder, path.at(-1) ?? field, { input, value }, 'value');
}

/** A fallback or a substitute is named in a last part, which is no part of the tool's output. */
function withoutNotice(result: ToolResult | undefined): ToolResult | undefined {
  const servedBy = result?._meta?.['toolyard/served_by'];
  if (!result || !servedBy || servedBy.reason === 'rollout') return result;
  return { content: result.content.slice(0, -1) };
}

function textOf(result: ToolResult | undefined): string {
  return result?.content.flatMap(({ text }) => text ?? []).join('\n') ?? '';
}
