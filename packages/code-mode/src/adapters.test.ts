import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { ExtensionManager } from '@toolyard/core';
import { anthropicTools, geminiTools, openaiResponsesTools, openaiTools } from '@toolyard/models';
import { aiSdkTools } from '@toolyard/models/ai-sdk';
import { langchainTools } from '@toolyard/models/langchain';
import { stdio } from '@toolyard/transport-stdio';
import { generateText, stepCountIs } from 'ai';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { PIXEL, shed } from '../test/shed.js';
import { codeMode } from './index.js';

/** A loopback model that makes these calls, one a turn, and then answers with their results. */
async function scriptedModel(calls: [name: string, args: object][]) {
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { role: string; content: string }[] };
    const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    const [name, args] = calls[results.length] ?? [];
    const call = { id: `c${results.length}`, function: { name, arguments: JSON.stringify(args) } };
    const choice = name
      ? { message: { tool_calls: [call] }, finish_reason: 'tool_calls' }
      : { message: { content: JSON.stringify(results) }, finish_reason: 'stop' };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [choice] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return createOpenAICompatible({ name: 'loopback', baseURL })('scripted');
}

test('the AI SDK completes a loop in which a script joins two real servers', async () => {
  const manager = new ExtensionManager({ transports: [stdio()] });
  onTestFinished(() => manager.close());
  const { resolve } = createRequire(import.meta.url);
  const add = (name: string, ...args: string[]) => {
    const server = resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);
    return manager.addExtension({
      type: 'stdio',
      name,
      cmd: process.execPath,
      args: [server, ...args],
    });
  };
  await Promise.all([add('everything'), add('filesystem', scratchFolder())]);
  const code = `const sum = await tools['everything__get-sum']({ a: 2, b: 40 });
    await tools.filesystem__write_file({ path: 'sum.txt', content: sum.content[0].text });
    const file = await tools.filesystem__read_text_file({ path: 'sum.txt' });
    return file.structuredContent.content.match(/is (\\d+)/)[1];`;
  const model = await scriptedModel([
    ['search_tools', { query: 'sum of two numbers' }],
    ['run_code', { code: 'await tools.everything__get_sum({ a: 2, b: 40 })' }],
    ['run_code', { code }],
  ]);
  const tools = await aiSdkTools(codeMode(manager.scope({ caller: { id: 'u1' } })));
  const { text } = await generateText({ model, tools, prompt: 'Add', stopWhen: stepCountIs(5) });
  expect(JSON.parse(text)).toEqual([
    expect.stringMatching(/everything__get-sum.\(args: \{/),
    expect.stringMatching(/TOOL_NOT_FOUND.*everything__get-sum/),
    '42',
  ]);
});

test("each provider's format runs a script as its caller, and is told the result once", async () => {
  const { mode } = await shed();
  const options = { caller: { id: 'u1' } };
  const code = `const { id } = (await tools.shed__whoami()).structuredContent;
    return ['by ' + id, await tools.shed__photo()];`;
  const [name, args, text] = ['run_code', { code }, JSON.stringify({ code })];
  const answers = [
    await (await openaiTools(mode, { ...options, strict: true })).run({
      tool_calls: [{ id: 'c', type: 'function', function: { name, arguments: text } }],
    }),
    await (await openaiResponsesTools(mode, options)).run({
      output: [{ type: 'function_call', call_id: 'c', name, arguments: text }],
    }),
    await (await geminiTools(mode, options)).run({ parts: [{ functionCall: { name, args } }] }),
    await (await anthropicTools(mode, options)).run({
      content: [{ type: 'tool_use', id: 'c', name, input: args }],
    }),
  ].map((answer) => JSON.stringify(answer));
  for (const answer of answers) expect(answer.match(/by u1/g), answer).toHaveLength(1);
  expect(answers.at(-1)).toContain(PIXEL);
});

test("LangChain runs a script as its caller, and gets the script's data, image or failure", async () => {
  const { mode } = await shed();
  const tools = await langchainTools(mode, { caller: { id: 'u1' } });
  expect(tools.map(({ name }) => name)).toEqual(['run_code', 'search_tools']);
  const run = (code: string) =>
    tools[0]?.invoke({ type: 'tool_call', id: 'c', name: 'run_code', args: { code } });

  const done = await run(`const { id } = (await tools.shed__whoami()).structuredContent;
    return { by: id, photo: await tools.shed__photo() };`);
  expect(done).toMatchObject({
    tool_call_id: 'c',
    status: 'success',
    artifact: [{ data: PIXEL, mimeType: 'image/png' }],
    response_metadata: { structuredContent: { result: { by: 'u1' } } },
  });
  expect(done.content.match(/"by":"u1"/g)).toHaveLength(1);
  expect(await run('await tools.shed__echo({ n: 1 });\nawait tools.shed__lose();')).toMatchObject({
    status: 'error',
    content: expect.stringMatching(/At line 2.*These calls ran.*shed__echo\(\{"n":1\}\)/s),
  });
});

test("a tool that an adapter's filter leaves out is neither found nor called by a script", async () => {
  const { mode, received } = await shed();
  const { run } = await anthropicTools(mode, { filter: ({ name }) => name !== 'shed__photo' });
  const use = async (name: string, input: object) =>
    JSON.stringify(await run({ content: [{ type: 'tool_use', id: 'c', name, input }] }));
  const code = 'await tools.shed__echo(); await tools.shed__photo()';
  expect(await use('run_code', { code })).toContain('TOOL_NOT_FOUND');
  expect(received).toEqual(['echo {}']);
  const found = await use('search_tools', { query: 'shed photo', limit: 1 });
  expect(found.match(/shed__\w+/g)).toEqual([expect.not.stringContaining('photo')]);
});
