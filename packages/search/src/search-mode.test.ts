import type { Guard } from '@toolyard/core';
import { expect, test } from 'vitest';
import { managerOf, tool } from '../test/manager-of.js';
import { searchMode } from './index.js';

const lists = { core: [tool('shell', 'Runs a command')], bank: [tool('pay', 'Sends money')] };
const guests: Guard = {
  list: (tools, { caller, extension }) =>
    caller?.roles?.includes('guest') && extension === 'bank' ? [] : tools,
};

test('lists only first-class tools and its own two', async () => {
  const mode = searchMode(await managerOf(lists));
  const tools = await mode.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['call_tool', 'search_tools', 'shell']);
  expect(await mode.listTools()).toBe(tools);
  expect((await mode.callTool('shell')).structuredContent).toMatchObject({ name: 'shell' });
});

test('finds a tool and calls it with the caller, progress and signal', async () => {
  const mode = searchMode(await managerOf(lists));
  const found = await mode.callTool('search_tools', { query: 'money', limit: 3 });
  expect(found.structuredContent).toMatchObject({
    tools: [{ name: 'bank__pay', inputSchema: { type: 'object' } }],
  });

  const progress: unknown[] = [];
  const args = { name: 'bank__pay', arguments: { sum: 5 } };
  const result = await mode.callTool('call_tool', args, {
    caller: { id: 'clerk' },
    onProgress: (step) => progress.push(step),
  });
  expect(result.structuredContent).toMatchObject({ args: { sum: 5 }, caller: 'clerk' });
  expect(progress).toMatchObject([{ progress: 1 }]);
  await expect(
    mode.callTool('call_tool', args, { signal: AbortSignal.abort() }),
  ).rejects.toMatchObject({ code: 'CANCELLED' });
});

test('finds no tool that the toolFilter would refuse, and gives its place to another', async () => {
  const bank = [tool('pay', 'Sends money'), tool('balance', 'Shows how much money there is')];
  const mode = searchMode(await managerOf({ bank }));
  const { structuredContent } = await mode.callTool(
    'search_tools',
    { query: 'pay money', limit: 1 },
    { toolFilter: ({ name }) => name !== 'bank__pay' },
  );
  expect(structuredContent).toMatchObject({ tools: [{ name: 'bank__balance' }] });
});

test('a caller can neither find nor call what it may not use', async () => {
  const mode = searchMode(await managerOf(lists, { guards: [guests] }));
  const caller = { id: 'visitor', roles: ['guest'] };
  expect(
    (await mode.callTool('search_tools', { query: 'money' }, { caller })).structuredContent,
  ).toEqual({ tools: [] });
  await expect(mode.callTool('call_tool', { name: 'bank__pay' }, { caller })).rejects.toMatchObject(
    {
      code: expect.stringMatching(/FORBIDDEN|TOOL_NOT_FOUND/),
    },
  );
});

test.for([
  ['search_tools', {}],
  ['search_tools', { query: 'x', limit: 1000 }],
  ['call_tool', { name: 'bank__pay', arguments: [] }],
  ['call_tool', { name: 'bank__pay', sum: 5 }],
] as const)('%s refuses %j', async ([name, args]) => {
  await expect(searchMode(await managerOf(lists)).callTool(name, args)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENTS',
  });
});

test('a tool that is only for an app is not listed, found or called, unless the host says so', async () => {
  const only = (...visibility: string[]) => ({ _meta: { ui: { visibility } } });
  const mode = searchMode(
    await managerOf({
      core: [tool('refresh', 'Redraws the money chart', only('app'))],
      bank: [
        tool('pay', 'Sends money', only('app', 'model')),
        tool('confirm', 'Confirms sending money', only('app')),
        tool('audit', 'Counts money', only()),
      ],
    }),
  );
  expect((await mode.listTools()).map(({ name }) => name)).toEqual(['call_tool', 'search_tools']);
  const found = await mode.callTool('search_tools', { query: 'money', limit: '9' });
  expect(found.structuredContent).toMatchObject({ tools: [{ name: 'bank__pay' }] });

  const forApp = { toolFilter: () => true };
  const missing = { code: 'TOOL_NOT_FOUND' };
  await expect(mode.callTool('refresh')).rejects.toMatchObject(missing);
  await expect(mode.callTool('call_tool', { name: 'refresh' }, forApp)).rejects.toMatchObject(
    missing,
  );
  expect((await mode.callTool('refresh', {}, forApp)).structuredContent).toMatchObject({
    name: 'refresh',
  });
});
