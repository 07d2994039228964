import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { ExtensionManager } from '@toolyard/core';
import { searchMode } from '@toolyard/search';
import { stdio } from '@toolyard/transport-stdio';
import { generateText, stepCountIs } from 'ai';
import OpenAI from 'openai';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { needNewNode } from '../../../test-support/programs.js';
import { langchainTools } from '../dist/langchain.js';
import { scriptedModel } from '../test/endpoint.js';
import { aiSdkTools } from './ai-sdk/index.js';
import { type OpenaiTools, openaiTools } from './index.js';

const server = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-everything/dist/index.js',
);
const agent = fileURLToPath(new URL('../test/agent.mjs', import.meta.url));
const manager = new ExtensionManager({ transports: [stdio()] });
beforeAll(() =>
  manager.addExtension({ type: 'stdio', name: 'demo', cmd: process.execPath, args: [server] }),
);
afterAll(() => manager.close());

const errsThenAdds = () =>
  scriptedModel([
    ['demo__get-sum', { a: 'two', b: 40 }],
    ['demo__get-sum', { a: 2, b: 40 }],
  ]);
const TOLD_THEN_ANSWERED = /INVALID_ARGUMENTS.*a must be number.*is 42/s;

async function openaiLoop(baseURL: string, { tools, run }: OpenaiTools): Promise<string | null> {
  const client = new OpenAI({ baseURL, apiKey: 'none' });
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: 'user', content: 'Add' }];
  for (;;) {
    const { choices } = await client.chat.completions.create({
      model: 'scripted',
      messages,
      tools,
    });
    const message = choices[0]?.message ?? expect.unreachable();
    const answers = await run(message);
    if (answers.length === 0) return message.content;
    messages.push(message, ...answers);
  }
}

test('the OpenAI client completes a loop', async () => {
  expect(await openaiLoop(await errsThenAdds(), await openaiTools(manager))).toMatch(
    TOLD_THEN_ANSWERED,
  );
});

test('it does so in search mode with strict schemas', async () => {
  const baseURL = await scriptedModel([
    ['search_tools', { query: 'sum of numbers', limit: null }],
    ['call_tool', { name: 'demo__get-sum', arguments: '{"a": 2, "b": 40}' }],
  ]);
  const tools = await openaiTools(searchMode(manager), { strict: true });
  expect(await openaiLoop(baseURL, tools)).toMatch(/^\{"tools":\[\{"name":"demo__get-sum".*is 42/s);
});

test('AI SDK 6 completes a loop with tools from before a restart', async () => {
  const tools = await aiSdkTools(manager);
  await manager.restartExtension('demo');
  const model = createOpenAICompatible({ name: 'loopback', baseURL: await errsThenAdds() })(
    'scripted',
  );
  expect(
    (await generateText({ model, tools, prompt: 'Add', stopWhen: stepCountIs(5) })).text,
  ).toMatch(TOLD_THEN_ANSWERED);
});

test('AI SDK 7 completes a loop, and asks for approval of the converted arguments', {
  timeout: 180_000,
}, async (context) => {
  const baseURL = await scriptedModel([
    ['demo__get-sum', { a: 'two', b: 40 }],
    ['demo__get-sum', { a: '2', b: 40 }],
  ]);
  const { stdout } = await promisify(execFile)(needNewNode(context), [agent, baseURL, server]);
  expect(stdout).toMatch(/^\{"a":2,"b":40\} /);
  expect(stdout).toMatch(TOLD_THEN_ANSWERED);
});

test('the built LangChain adapter answers a plain input with text, and marks a failed call', async () => {
  const [sum] = await langchainTools(manager, {
    filter: ({ originalName }) => originalName === 'get-sum',
  });
  expect(await sum?.invoke({ a: 1, b: 2 })).toContain('is 3');
  expect(
    await sum?.invoke({ type: 'tool_call', id: 'c1', name: sum.name, args: {} }),
  ).toMatchObject({ status: 'error', tool_call_id: 'c1' });
});
