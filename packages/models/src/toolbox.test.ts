import { expect, test } from 'vitest';
import { png } from '../test/images.js';
import { echo, inputSchema, managerOf } from '../test/manager-of.js';
import {
  anthropicTools,
  geminiTools,
  openaiResponsesTools,
  openaiTools,
  type SchemaLoss,
} from './index.js';

const calling = (name: string, args: string) => ({
  tool_calls: [{ id: 'c', function: { name, arguments: args } }],
});

test('Gemini calls are checked against the original schema', async () => {
  const { run } = await geminiTools(await managerOf(), { caller: { id: 'me' } });
  const parts = [
    { text: 'Hm' },
    { functionCall: { id: '1', name: 'x__t', args: { n: 1 } } },
    { functionCall: { name: 'x__t', args: { n: 0 } } },
  ];
  expect(await run({ parts })).toEqual([
    {
      role: 'user',
      parts: [
        { functionResponse: { id: '1', name: 'x__t', response: { output: '{"n":1,"by":"me"}' } } },
        {
          functionResponse: {
            name: 'x__t',
            response: { error: expect.stringContaining('n must be > 0') },
          },
        },
      ],
    },
  ]);
  expect(await run({ parts: [{ text: 'Done' }] })).toEqual([]);
});

test('Anthropic gets text and images in one user message', async () => {
  const data = png(1, 1).toString('base64');
  const content = [
    { type: 'image', data, mimeType: 'image/png' },
    { type: 'resource', resource: { uri: 'file:///a', text: 'A' } },
  ];
  const { run } = await anthropicTools(await managerOf(() => ({ content })));
  const [message] = await run({
    content: [{ type: 'text' }, { type: 'tool_use', id: 'u', name: 'x__t', input: {} }],
  });
  expect(message?.content).toEqual([
    {
      type: 'tool_result',
      tool_use_id: 'u',
      is_error: false,
      content: [
        { type: 'text', text: '[image image/png]\n[file:///a]\nA' },
        { type: 'image', source: { type: 'base64', media_type: 'image/png', data } },
      ],
    },
  ]);
});

test("the Responses API gets a tool's own error", async () => {
  const { tools, run } = await openaiResponsesTools(
    await managerOf(() => ({ content: [{ type: 'text', text: 'Full' }], isError: true })),
  );
  expect(tools).toMatchObject([{ type: 'function', name: 'x__t', strict: false }]);
  expect(
    await run({
      output: [
        { type: 'reasoning' },
        { type: 'function_call', call_id: 'c', name: 'x__t', arguments: '' },
      ],
    }),
  ).toEqual([{ type: 'function_call_output', call_id: 'c', output: 'Error: Full' }]);
});

test.for([
  ['x__t', '{"n": ', /not valid JSON.*call again/s],
  ['x__t', '[1]', /must be a JSON object/],
  ['x__tt', '{}', /TOOL_NOT_FOUND.*x__t\b/],
] as const)('a call of %s with %s becomes text', async ([name, args, expected]) => {
  const { run } = await openaiTools(await managerOf());
  expect((await run(calling(name, args)))[0]?.content).toMatch(expected);
});

test('an outage becomes text, but cancelling rejects', async () => {
  const manager = await managerOf();
  const { run } = await openaiTools(manager);
  await expect(run(calling('x__t', '{}'), { signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: 'CANCELLED',
  });
  await manager.disableExtension('x');
  expect((await run(calling('x__t', '{}')))[0]?.content).toMatch(/UNAVAILABLE.*Nothing was sent/s);
});

test('too many tools is an error that points to search, and a filter holds for calls too', async () => {
  const manager = await managerOf(
    echo,
    Array.from({ length: 513 }, (_, n) => ({ name: `t${n}`, inputSchema })),
  );
  await expect(openaiTools(manager)).rejects.toThrow(/513 tools.*128.*searchMode/);
  await expect(geminiTools(manager)).rejects.toThrow(/513 tools.*512.*searchMode/);
  expect((await anthropicTools(manager)).tools).toHaveLength(513);
  const { run } = await openaiTools(manager, { filter: ({ name }) => name === 'x__t1' });
  expect((await run(calling('x__t2', '{}')))[0]?.content).toContain('TOOL_NOT_FOUND');
});

test('a schema that will not compile is reported, and the tool still runs', async () => {
  const losses: SchemaLoss[] = [];
  const broken = { type: 'object', properties: { a: { type: 'string', pattern: '(?P<x>' } } };
  const { run } = await openaiTools(await managerOf(echo, [{ name: 't', inputSchema: broken }]), {
    onLoss: (loss) => losses.push(loss),
  });
  expect((await run(calling('x__t', '{"a":"b"}')))[0]?.content).toBe('{"a":"b"}');
  expect(losses).toMatchObject([
    { keyword: 'pattern' },
    { message: expect.stringContaining('unchecked') },
  ]);
});

test('the toolFilter and prepareArgs that are given to run apply too', async () => {
  const { run } = await openaiTools(await managerOf());
  const [refused] = await run(calling('x__t', '{"n":1}'), { toolFilter: () => false });
  expect(refused?.content).toContain('TOOL_NOT_FOUND');
  const [prepared] = await run(calling('x__t', '{"n":"1"}'), {
    prepareArgs: (args) => ({ ...args, added: true }),
  });
  expect(prepared?.content).toBe('{"n":1,"added":true}');
});
