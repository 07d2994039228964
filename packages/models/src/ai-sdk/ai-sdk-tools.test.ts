import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { searchMode } from '@toolyard/search';
import { generateText, type ModelMessage, stepCountIs, type ToolSet } from 'ai';
import { expect, test } from 'vitest';
import { modelThatCalls, modelThatTellsStrictness } from '../../test/framework-models.js';
import { openShop } from '../../test/shop.js';
import type { FrameworkToolsOptions } from '../index.js';
import { aiSdkTools } from './index.js';

const PROMPT: ModelMessage = { role: 'user', content: 'Shop' };
const unlessReadOnly: FrameworkToolsOptions = {
  needsApproval: (tool) => !tool.annotations?.readOnlyHint,
};

function generate(baseURL: string, tools: ToolSet, messages: ModelMessage[] = [PROMPT]) {
  const model = createOpenAICompatible({ name: 'loopback', baseURL })('scripted');
  return generateText({ model, tools, messages, stopWhen: stepCountIs(3) });
}

/** Runs until the SDK asks. `resume` goes on from a history that has been stored as JSON. */
async function untilAsked(baseURL: string, tools: ToolSet) {
  const { content, response } = await generate(baseURL, tools);
  const requests = content.filter((part) => part.type === 'tool-approval-request');
  function resume(...answers: boolean[]) {
    const responses = requests.map(({ approvalId }, place) => ({
      type: 'tool-approval-response',
      approvalId,
      approved: answers[place],
    }));
    const history = [PROMPT, ...response.messages, { role: 'tool', content: responses }];
    return generate(baseURL, tools, JSON.parse(JSON.stringify(history)));
  }
  return { asked: requests.map(({ toolCall }) => toolCall.input), resume };
}

test.for([
  [undefined, false],
  ['openai', false],
  ['openai-strict', true],
] as const)(
  'with the provider %s, the Responses API is told strict: %s',
  async ([provider, strict]) => {
    const tools = await aiSdkTools((await openShop()).manager, { provider });
    const openai = createOpenAI({ baseURL: await modelThatTellsStrictness(), apiKey: 'none' });
    const { text } = await generateText({ model: openai('scripted'), tools, prompt: 'Shop' });
    expect(JSON.parse(text)).toEqual([strict, strict]);
  },
);

test('the output keeps the data, and each notice names its call', async () => {
  const { manager, ran } = await openShop();
  const notices: object[] = [];
  const tools = await aiSdkTools(manager, { onProgress: (notice) => notices.push(notice) });
  const baseURL = await modelThatCalls(
    ['shop__quote', { id: '1', price: 19.99 }],
    ['shop__quote', { id: 2, link: 'gopher:hole' }],
  );
  const { steps } = await generate(baseURL, tools);
  expect(ran).toEqual(['quote {"id":1,"price":19.99}', 'quote {"id":2,"link":"gopher:hole"}']);
  expect(steps[0]?.toolResults).toMatchObject([
    { input: { id: 1 }, output: { isError: false, structuredContent: { did: 'quote' } } },
    { input: { id: 2 } },
  ]);
  expect(notices).toEqual([
    { progress: 1, toolCallId: 'c0', toolName: 'shop__quote' },
    { progress: 2, toolCallId: 'c1', toolName: 'shop__quote' },
  ]);
});

test('only an approved call runs, and it runs as it was shown', async () => {
  const { manager, ran } = await openShop();
  const baseURL = await modelThatCalls(
    ['shop__quote', {}],
    ['shop__order', { id: '8123456789012345677', rush: 'true' }],
    ['shop__order', { id: 2 }],
    ['shop__order', { id: 'two' }],
  );
  const { asked, resume } = await untilAsked(baseURL, await aiSdkTools(manager, unlessReadOnly));
  expect(asked).toEqual([{ id: '8123456789012345677', rush: true }, { id: 2 }]);
  expect(ran).toEqual(['quote {}']);
  expect((await resume(true, false)).text).toContain('id must be integer');
  expect(ran).toEqual(['quote {}', 'order {"id":8123456789012345677,"rush":true}']);
});

test('in search mode the tool behind call_tool decides', async () => {
  const { manager, ran } = await openShop();
  const baseURL = await modelThatCalls(
    ['call_tool', { name: 'shop__order', arguments: '{"rush":"false"}' }],
    ['call_tool', { name: 'shop__order', arguments: { rush: 'true' } }],
  );
  const tools = await aiSdkTools(searchMode(manager), {
    needsApproval: ({ name }, { rush }) => name === 'shop__order' && rush === true,
  });
  const { asked, resume } = await untilAsked(baseURL, tools);
  expect(asked).toEqual([{ name: 'shop__order', arguments: { rush: true } }]);
  await resume(true);
  expect(ran).toEqual(['order {"rush":false}', 'order {"rush":true}']);
});
