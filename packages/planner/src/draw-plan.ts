import { exactNumber, stringifyJson } from '@toolyard/core/json';
import type { Plan, PlanStep } from './plan.js';

const MAX_VALUE = 60;

/** Draws a plan, with its problems, as indented text or as a Mermaid flowchart. */
export function drawPlan(plan: Plan, format: 'text' | 'mermaid' = 'text'): string {
  return (format === 'mermaid' ? asMermaid(plan) : asText(plan)).join('\n');
}

function asText(plan: Plan): string[] {
  const lines = [
    ...plan.steps.flatMap((step, index) => [
      `${index + 1}. ${titleOf(step, plan)}`,
      ...Object.entries(step.args).map(
        ([input, value]) => `     ${input} = ${preview(value, exactNumber(step.args, input))}`,
      ),
      ...step.links.map(
        ({ input, from, field, kind }) => `     ${input} <- ${from}.${field} (${kind})`,
      ),
    ]),
    ...plan.problems.map(({ message }) => `Problem: ${message}`),
    ...plan.notes.map((note) => `Note: ${note}`),
  ];
  // Names of fields come from servers, and must not steer a terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, ' '));
}

function asMermaid(plan: Plan): string[] {
  const ids = new Map(plan.steps.map(({ tool }, index) => [tool, `step${index + 1}`]));
  return [
    'flowchart LR',
    ...plan.steps.map((step) => `  ${ids.get(step.tool)}[${label(titleOf(step, plan))}]`),
    ...plan.steps.flatMap(({ tool, links }) =>
      links.map(({ input, from, field, kind }) => {
        const arrow = kind === 'declared' ? '-->' : '-.->';
        return `  ${ids.get(from)} ${arrow}|${label(`${field} as ${input}, ${kind}`)}| ${ids.get(tool)}`;
      }),
    ),
    ...plan.problems.map(({ tool, message }, index) => {
      const node = `  problem${index + 1}{{${label(message)}}}`;
      return ids.has(tool) ? `${node} --x ${ids.get(tool)}` : node;
    }),
  ];
}

function titleOf({ tool, readOnly }: PlanStep, { targets }: Plan): string {
  const marks = [
    targets.includes(tool) && 'target',
    readOnly ? 'read-only' : 'may have side effects',
  ];
  return `${tool} (${marks.filter(Boolean).join(', ')})`;
}

function preview(value: unknown, digits?: string): string {
  const text = digits ?? stringifyJson(value) ?? '';
  return text.length > MAX_VALUE ? `${text.slice(0, MAX_VALUE)}…` : text;
}

function label(text: string): string {
  return `"${text.replace(/[^\p{L}\p{N} _.,:()?-]/gu, (character) => `#${character.codePointAt(0)};`)}"`;
}
