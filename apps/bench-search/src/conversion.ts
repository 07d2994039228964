import type { JsonObject, ListedTool } from '@toolyard/core';
import {
  anthropicTools,
  geminiTools,
  openaiTools,
  type SchemaLoss,
  type ToolSource,
} from '@toolyard/models';
import { type Rules, violations } from '../../../packages/models/test/provider-rules.js';
import type { Data } from './data.js';
import { managerOf } from './manager-of.js';
import type { Figure } from './report.js';
import { type Fact, factsOf, placeOf } from './schema-facts.js';

const MUST_STAY = ['properties', 'required', 'enum'];
const RULES: Rules[] = ['openai', 'openai-strict', 'anthropic', 'gemini'];

/** Converts every real tool for each provider, and compares what the schemas say before and after. */
export async function* conversion({ servers }: Data): AsyncGenerator<Figure> {
  const manager = await managerOf(servers);
  const tools = await manager.listTools();
  for (const rules of RULES) {
    const { schemas, losses } = await convert(rules, manager);
    const faults = { refused: 0, dropped: 0, silent: 0 };
    for (const [index, tool] of tools.entries()) {
      const gone = factsGone(tool, schemas[index]);
      const told = losses.filter((loss) => loss.tool === tool.name);
      const found = {
        refused: violations(rules, schemas[index]),
        dropped: gone.filter(({ keyword }) => MUST_STAY.includes(keyword)),
        silent: gone.filter((fact) => !told.some((loss) => covers(loss, fact))),
      };
      for (const kind of ['refused', 'dropped', 'silent'] as const) {
        if (found[kind].length === 0) continue;
        faults[kind]++;
        console.error(rules, tool.name, kind, found[kind]);
      }
    }
    const atLeast = Object.values(servers).flat().length;
    yield {
      name: `${rules}: tools that pass its rules`,
      value: schemas.length - faults.refused,
      atLeast,
    };
    yield {
      name: `${rules}: tools that lost a property, required field or enum`,
      value: faults.dropped,
      atMost: 0,
    };
    yield { name: `${rules}: tools with an unreported loss`, value: faults.silent, atMost: 0 };
    yield { name: `${rules}: losses reported`, value: losses.length };
  }
  await manager.close();
}

async function convert(
  rules: Rules,
  source: ToolSource,
): Promise<{ schemas: (JsonObject | undefined)[]; losses: SchemaLoss[] }> {
  const options = { maxTools: Infinity };
  if (rules === 'anthropic') {
    const { tools, losses } = await anthropicTools(source, options);
    return { schemas: tools.map((tool) => tool.input_schema), losses };
  }
  if (rules === 'gemini') {
    const { tools, losses } = await geminiTools(source, options);
    return {
      schemas: tools.flatMap((tool) => tool.functionDeclarations).map((tool) => tool.parameters),
      losses,
    };
  }
  const { tools, losses } = await openaiTools(source, {
    ...options,
    strict: rules === 'openai-strict',
  });
  return { schemas: tools.map((tool) => tool.function.parameters), losses };
}

function factsGone(tool: ListedTool, converted: JsonObject | undefined): Fact[] {
  const after = factsOf(converted);
  const isKept = ({ place, keyword, value }: Fact) =>
    after.some(
      (fact) =>
        fact.place === place &&
        fact.keyword === keyword &&
        (keyword === 'description' ? fact.value.includes(value) : fact.value === value),
    );
  const isRenamed = ({ place, keyword, value }: Fact) =>
    keyword === 'enum' &&
    isKept({ place, keyword: 'description', value: `stands for ${JSON.stringify(value)}` });
  // A function that is declared without parameters has nothing at its root to describe.
  return factsOf(tool.inputSchema).filter(
    (fact) => !isKept(fact) && !isRenamed(fact) && (converted || MUST_STAY.includes(fact.keyword)),
  );
}

/** A loss of `type` turns all at and below its place into text; one of `enum` changes the type. */
function covers({ path, keyword }: SchemaLoss, fact: Fact): boolean {
  const place = placeOf(path);
  if (keyword === 'type') return `${fact.place}/`.startsWith(`${place}/`);
  return (
    place === fact.place &&
    (keyword === fact.keyword || (keyword === 'enum' && fact.keyword === 'type'))
  );
}
