import { type JsonObject, type ListedTool, nearNames } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { Catalog, isReadOnly, type Source } from './catalog.js';
import { Inference } from './inference.js';
import type { Plan, PlanLink } from './plan.js';
import { ambiguous, cycle, missing, unknownNeed, unknownTarget } from './problems.js';

type Open = ReturnType<Catalog['open']>[number];

/** Works back from the targets, depth first, so that each step lands after its suppliers. */
export function buildPlan(
  tools: readonly ListedTool[],
  names: readonly string[],
  inputs: JsonObject,
): Plan {
  const catalog = new Catalog(tools, inputs);
  const plan: Plan = { version: 1, targets: [], steps: [], problems: [], notes: [] };
  const targets = new Set<ListedTool>();
  const known = tools.map(({ name }) => name);
  for (const name of names) {
    const tool = catalog.find(name);
    if (tool) targets.add(tool);
    else plan.problems.push(unknownTarget(name, nearNames(name, known)));
  }
  const inference = new Inference(catalog, [...targets]);
  const trail: ListedTool[] = [];
  const planned = new Set<ListedTool>();
  const unused = new Set(Object.keys(inputs));

  function declaredSource(
    tool: ListedTool,
    { input, required }: Open,
    need: string,
  ): Source | undefined {
    const source = catalog.declared(need);
    if (required) {
      if (!source) plan.problems.push(unknownNeed(tool.name, input, need));
      return source;
    }
    if (source && (targets.has(source.tool) || inference.runnable([source.tool]).has(source.tool)))
      return source;
    const reason = source ? `${source.tool.name} lacks an input` : `no tool gives ${need}`;
    plan.notes.push(`The optional input ${input} of ${tool.name} is left out, since ${reason}.`);
    return undefined;
  }

  function inferredSource(tool: ListedTool, input: string): Source | undefined {
    const sources = inference.sources(tool, input);
    if (sources.length === 1) return sources[0];
    if (sources.length > 1) plan.problems.push(ambiguous(tool.name, input, sources));
    else {
      const passedOver = catalog.fitting(tool, input).filter((source) => !targets.has(source.tool));
      plan.problems.push(missing(tool.name, input, passedOver));
    }
    return undefined;
  }

  function visit(tool: ListedTool): void {
    if (planned.has(tool)) return;
    if (trail.includes(tool)) {
      plan.problems.push(
        cycle(
          tool.name,
          trail.slice(trail.indexOf(tool)).map(({ name }) => name),
        ),
      );
      return;
    }
    trail.push(tool);
    const links: PlanLink[] = [];
    for (const open of catalog.open(tool)) {
      const { input, need } = open;
      const source =
        need === undefined ? inferredSource(tool, input) : declaredSource(tool, open, need);
      if (!source) continue;
      const kind = need === undefined ? 'inferred' : 'declared';
      links.push({ input, from: source.tool.name, field: source.field, kind });
      visit(source.tool);
    }
    trail.pop();
    planned.add(tool);
    const given = [...catalog.given(tool)];
    for (const [input, { key }] of given) {
      unused.delete(key);
      unused.delete(input);
    }
    const args = Object.fromEntries(given.map(([input, { value }]) => [input, value]));
    for (const [input, { key }] of given) copyExactNumber(inputs, key, args, input);
    plan.steps.push({ tool: tool.name, readOnly: isReadOnly(tool), args, links });
  }

  for (const tool of targets) {
    plan.targets.push(tool.name);
    visit(tool);
  }
  for (const key of unused) plan.notes.push(`No step takes the input ${key}.`);
  return plan;
}
