import { setImmediate as nextTurn } from 'node:timers/promises';
import { BaseCallbackHandler } from '@langchain/core/callbacks/base';
import { AIMessage } from '@langchain/core/messages';
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent } from 'langchain';
import { expect, test } from 'vitest';
import { modelThatCalls, modelThatTellsStrictness } from '../../test/framework-models.js';
import { openShop } from '../../test/shop.js';
import type { FrameworkToolsOptions } from '../index.js';
import { langchainTools } from './index.js';

const INPUT = { messages: [{ role: 'user', content: 'Shop' }] };
const THREAD = { configurable: { thread_id: 't' } };
const unlessReadOnly: FrameworkToolsOptions = {
  needsApproval: (tool) => !tool.annotations?.readOnlyHint,
};

function chat(baseURL: string, fields = {}) {
  return new ChatOpenAI({
    model: 'scripted',
    apiKey: 'none',
    configuration: { baseURL },
    ...fields,
  });
}

test('the setting that the docs give keeps optional fields optional in the Responses API', async () => {
  const tools = await langchainTools((await openShop()).manager);
  const fields = { useResponsesApi: true, supportsStrictToolCalling: false };
  const model = chat(await modelThatTellsStrictness(), fields);
  const { messages } = await createAgent({ model, tools }).invoke(INPUT);
  expect(messages.at(-1)?.text).toBe('[false,false]');
});

test('a stored message keeps the data, and each notice names its call', async () => {
  const { manager, ran } = await openShop();
  const notices: object[] = [];
  const tools = await langchainTools(manager, { onProgress: (notice) => notices.push(notice) });
  const baseURL = await modelThatCalls(
    ['shop__quote', { id: '1', price: 19.99 }],
    ['shop__quote', { id: 2, link: 'gopher:hole' }],
  );
  const { graph } = createAgent({ model: chat(baseURL), tools, checkpointer: new MemorySaver() });
  await graph.invoke(INPUT, THREAD);
  expect(ran).toEqual(['quote {"id":1,"price":19.99}', 'quote {"id":2,"link":"gopher:hole"}']);
  expect((await graph.getState(THREAD)).values.messages[2]).toMatchObject({
    tool_call_id: 'c0',
    response_metadata: { structuredContent: { did: 'quote' } },
  });
  expect(notices).toEqual([
    { progress: 1, toolCallId: 'c0', toolName: 'shop__quote' },
    { progress: 2, toolCallId: 'c1', toolName: 'shop__quote' },
  ]);
});

test('an agent pauses for each call that needs approval, and runs only the approved', async () => {
  const { manager, ran } = await openShop();
  const baseURL = await modelThatCalls(
    ['shop__quote', {}],
    ['shop__order', { id: '8123456789012345677', rush: 'true' }],
    ['shop__order', { id: 2 }],
    ['shop__order', { id: 3 }],
    ['shop__order', { id: 'four' }],
  );
  const tools = await langchainTools(manager, unlessReadOnly);
  const agent = createAgent({ model: chat(baseURL), tools, checkpointer: new MemorySaver() });
  const { __interrupt__: pauses = [] } = await agent.invoke(INPUT, THREAD);
  expect(pauses.flatMap(({ value }) => Object(value).actionRequests)).toMatchObject([
    { name: 'shop__order', args: { id: '8123456789012345677', rush: true }, toolCallId: 'c1' },
    { toolCallId: 'c2' },
    { toolCallId: 'c3' },
  ]);
  expect(ran).toEqual(['quote {}']);

  const answers = [
    { decisions: [{ type: 'approve' }] },
    { decisions: [{ type: 'reject', message: 'Too dear.' }] },
    'yes',
  ];
  const resume = Object.fromEntries(pauses.map(({ id }, place) => [id, answers[place]]));
  const { messages } = await agent.invoke(new Command({ resume }), THREAD);
  expect(messages.at(-1)?.text).toMatch(
    /declined.*Too dear.*did not resume with.*must be integer/s,
  );
  expect(ran).toEqual(['quote {}', 'order {"id":8123456789012345677,"rush":true}']);
});

test('the calls of one ToolNode are asked for together, so that none runs twice', async () => {
  const { manager, ran } = await openShop();
  const sets = ['shop__quote', 'shop__order'].map((only) =>
    langchainTools(manager, { ...unlessReadOnly, filter: ({ name }) => name === only }),
  );
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('tools', new ToolNode((await Promise.all(sets)).flat()))
    .addEdge(START, 'tools')
    .compile({ checkpointer: new MemorySaver() });
  let turns = 0;
  const slower = BaseCallbackHandler.fromMethods({
    async handleToolStart() {
      for (let left = turns++ * 500; left > 0; left--) await nextTurn();
    },
  });
  const config = { ...THREAD, callbacks: [Object.assign(slower, { awaitHandlers: true })] };
  const tool_calls = ['shop__quote', 'shop__order', 'shop__order'].map((name, id) => ({
    name,
    id: `c${id}`,
    args: { id },
  }));
  await graph.invoke({ messages: [new AIMessage({ content: '', tool_calls })] }, config);
  expect(ran).toEqual([]);
  const decisions = [{ type: 'reject' }, { type: 'approve' }];
  await graph.invoke(new Command({ resume: { decisions } }), config);
  expect(ran).toEqual(['quote {"id":0}', 'order {"id":2}']);
});

test('outside a graph, a call that needs approval does not run', async () => {
  const { manager, ran } = await openShop();
  const [order] = await langchainTools(manager, { needsApproval: true });
  await expect(order?.invoke({ id: 1 })).rejects.toThrow(/needs approval.*checkpointer/);
  expect(ran).toEqual([]);
});
