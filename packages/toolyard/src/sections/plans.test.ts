import { memoryStore, type ToolResult, type Transport } from '@toolyard/core';
import { exactNumber, parseJson } from '@toolyard/core/json';
import { createPlan, runPlan } from '@toolyard/planner';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { createToolyard } from '../index.js';

const text = (value: object): ToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(value) }],
});

/** The extensions `a` and `b`, whose `use` takes its id from the `get` of `a`. */
async function linked(sections: object, got: ToolResult = text({ id: '7' })) {
  const inputSchema = { type: 'object', properties: { id: { type: 'string' } } };
  const local: Transport = {
    apiVersion: 1,
    type: 'in_test',
    config: z.object({}),
    connect: async () => ({
      listTools: async () => [
        { name: 'get', inputSchema, annotations: { readOnlyHint: true } },
        { name: 'use', inputSchema, _meta: { 'toolyard/needs': { id: 'a.get.id' } } },
      ],
      callTool: async (name, args) => (name === 'get' ? got : text(args)),
      close: async () => {},
    }),
  };
  const toolyard = await createToolyard({
    config: { extensions: { a: { type: 'in_test' }, b: { type: 'in_test' } }, ...sections },
    transports: [local],
    store: memoryStore(),
  });
  onTestFinished(() => toolyard.close());
  return { toolyard, plan: await createPlan(toolyard, { targets: ['b__use'] }) };
}

const STAND_INS = [
  { policy: { fallbacks: { a__get: 'b__get' } } },
  { search: { substitutes: 'call' } },
];

test.for(STAND_INS)('a plan reads the JSON text of a tool that stands in: %j', async (sections) => {
  const { toolyard, plan } = await linked(sections);
  await toolyard.disableExtension('a');
  expect((await runPlan(toolyard, plan)).steps.at(-1)?.result).toEqual(text({ id: '7' }));
});

test.for(STAND_INS)('a tool that stands in keeps a long number exact: %j', async (sections) => {
  const got = parseJson('{"content":[],"structuredContent":8123456789012345677}');
  const { toolyard } = await linked(sections, Object(got));
  await toolyard.disableExtension('a');
  const result = await toolyard.callTool('a__get');
  expect(exactNumber(result, 'structuredContent')).toBe('8123456789012345677');
});

test('a plan has no step for an argument that is fixed', async () => {
  const { toolyard, plan } = await linked({ shaping: { b__use: { fixed: { id: '1' } } } });
  expect((await runPlan(toolyard, plan)).steps).toMatchObject([{ result: text({ id: '1' }) }]);
});

test('a step whose input the result budget cut says so', async () => {
  const policy = { result_budget: { max_chars: 1000 } };
  const { toolyard, plan } = await linked({ policy }, text({ id: '7', pad: 'x'.repeat(2000) }));
  const { steps } = await runPlan(toolyard, plan);
  expect(steps.at(-1)?.error?.message).toContain('Raise policy.result_budget.max_chars');
});
