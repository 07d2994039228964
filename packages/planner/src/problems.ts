import type { Source } from './catalog.js';
import type { PlanProblem } from './plan.js';

const MAX_NAMED = 8;

export function unknownTarget(tool: string, candidates: string[]): PlanProblem {
  const mend =
    candidates.length > 0
      ? `Did you mean ${candidates.join(' or ')}?`
      : 'Use a name from the list of tools.';
  return { kind: 'unknown', tool, candidates, message: `There is no tool named ${tool}. ${mend}` };
}

export function unknownNeed(tool: string, input: string, need: string): PlanProblem {
  const message = `${tool} takes ${input} from ${need}, but there is no such tool. Add it, or give ${input}.`;
  return { kind: 'missing', tool, input, message };
}

export function missing(tool: string, input: string, passedOver: readonly Source[]): PlanProblem {
  const hint =
    passedOver.length > 0
      ? `, or add as a target a tool that gives it but may have side effects or needs it too: ${named(passedOver)}`
      : '';
  return {
    kind: 'missing',
    tool,
    input,
    candidates: toolsOf(passedOver),
    message: `${tool} needs ${input}. Give it as an input${hint}.`,
  };
}

export function ambiguous(tool: string, input: string, sources: readonly Source[]): PlanProblem {
  const message = `${input} of ${tool} could come from any of ${named(sources)}. Give it as an input, or have exactly one of those tools among the targets.`;
  return { kind: 'ambiguous', tool, input, candidates: toolsOf(sources), message };
}

export function cycle(tool: string, candidates: string[]): PlanProblem {
  const message = `These tools form a cycle, each waiting for the next: ${[...candidates, tool].join(' -> ')}. Give one of the linked inputs.`;
  return { kind: 'cycle', tool, candidates, message };
}

function toolsOf(sources: readonly Source[]): string[] {
  return [...new Set(sources.map(({ tool }) => tool.name))];
}

function named(sources: readonly Source[]): string {
  const names = sources.slice(0, MAX_NAMED).map(({ tool, field }) => `${tool.name}.${field}`);
  return (
    names.join(', ') + (sources.length > MAX_NAMED ? ` and ${sources.length - MAX_NAMED} more` : '')
  );
}
