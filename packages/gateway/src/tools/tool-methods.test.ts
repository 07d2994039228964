import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { type ExtensionManager, type Tool, ToolyardError } from '@toolyard/core';
import { resultBudget, validation } from '@toolyard/policy';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf, managerOfTools, overStdio, textOf } from '../../test/gateways.js';

const inputSchema = { type: 'object' };
const outputSchema = {
  type: 'object',
  properties: { text: { type: 'string' } },
  required: ['text'],
};

/** The 1.x client, which checks the most. */
async function strictClient(manager: ExtensionManager) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(overStdio(manager));
  onTestFinished(() => client.close());
  return { client, tools: (await client.listTools()).tools };
}

test('no odd definition costs a client the list', async () => {
  const odd: Tool[] = [
    { name: 'boolean', inputSchema: { type: 'object', properties: { any: true, none: false } } },
    {
      name: 'hints',
      inputSchema,
      annotations: JSON.parse('{"readOnlyHint":"yes","title":"T"}'),
      icons: 'none',
    },
    { name: 'list', inputSchema, outputSchema: { type: 'array' } },
    {
      name: 'remote',
      inputSchema,
      outputSchema: { type: 'object', properties: { a: { $ref: 'urn:elsewhere' } } },
    },
    { name: 'sound', inputSchema, outputSchema, execution: { taskSupport: 'optional' }, novel: 1 },
  ];
  const manager = await managerOfTools(odd, () => ({ content: [], structuredContent: [1] }));
  const { client, tools } = await strictClient(manager);
  expect(tools.map((tool) => tool.outputSchema)).toEqual([
    undefined,
    undefined,
    undefined,
    undefined,
    outputSchema,
  ]);
  expect(await client.callTool({ name: 's__list' })).toEqual({
    content: [{ type: 'text', text: '[1]' }],
    structuredContent: { result: [1] },
  });

  const modern = (await clientOf('modern', overStdio(manager))).client;
  expect((await modern.listTools()).tools[2]?.outputSchema).toEqual({ type: 'array' });
  expect((await modern.callTool({ name: 's__list' })).structuredContent).toEqual([1]);
});

test('a result that the budget cut, or an error with other data, reaches the model', async () => {
  const long = 'word '.repeat(5000);
  const tools = [
    { name: 'plain', inputSchema },
    ...['typed', 'failing'].map((name) => ({ name, inputSchema, outputSchema })),
  ];
  const manager = await managerOfTools(
    tools,
    (name) =>
      name === 'failing'
        ? { content: [], structuredContent: { why: 'no' }, isError: true }
        : { content: [{ type: 'text', text: long }], structuredContent: { text: long } },
    { middleware: [resultBudget({ maxChars: 2000 })] },
  );
  const { client } = await strictClient(manager);
  const [plain, typed, failing] = await Promise.all(
    ['plain', 'typed', 'failing'].map((name) => client.callTool({ name: `s__${name}` })),
  );
  expect([plain?.isError, typed?.isError, failing?.isError]).toEqual([undefined, true, true]);
  expect(textOf(typed)).toContain('read_result');
  expect(textOf(failing)).toBe('{"why":"no"}');
});

test('failures are results, but an unknown tool is a protocol error', async () => {
  const manager = await managerOfTools(
    [{ name: 'strict', inputSchema: outputSchema }],
    ({ length }, { text }) => {
      if (text === 'big') return { content: [], structuredContent: { length: BigInt(length) } };
      throw new ToolyardError('QUOTA_EXCEEDED', 'Wait.', { details: { retryAfterMs: 5 } });
    },
    { middleware: [validation()] },
  );
  const { client } = await strictClient(manager);
  const call = (args: object) => client.callTool({ name: 's__strict', arguments: { ...args } });
  expect(await call({})).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('text') }],
  });
  expect(await call({ text: '' })).toMatchObject({
    isError: true,
    _meta: { 'toolyard/failure': { code: 'QUOTA_EXCEEDED', extension: 's', retryAfterMs: 5 } },
  });
  await expect(call({ text: 'big' })).rejects.toMatchObject({ code: -32603 });
  await expect(client.callTool({ name: 's__strikt' })).rejects.toMatchObject({
    code: -32602,
    message: expect.stringContaining('s__strict'),
  });
});
