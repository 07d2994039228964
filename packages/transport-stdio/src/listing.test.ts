import { expect, test } from 'vitest';
import { start } from '../test/harness.js';

const page = (names: string, next?: string | null) => ({ names: [...names], next });

test.for([
  ['several pages, one empty', { first: page('a', '1'), 1: page('', '2'), 2: page('bc', null) }],
  ['pages that overlap', { first: page('ab', '1'), 1: page('bc') }],
  ['a cursor that repeats', { first: page('a', '1'), 1: page('bc', '1') }],
  ['cursors in a circle', { first: page('a', '1'), 1: page('b', '2'), 2: page('c', '1') }],
  ['an empty cursor with more', { first: page('a', ''), '': page('bc') }],
  ['an empty cursor that starts over', { first: page('abc', ''), '': page('abc', '') }],
  ['an empty cursor that is refused', { first: page('abc', '') }],
] as const)('%s: each tool once', async ([, pages]) => {
  const { names, warnings } = await start({ pages });
  expect(await names()).toEqual(['a', 'b', 'c']);
  expect(warnings).toEqual([]);
});

test('a page that fails is not taken for the end of the list', async () => {
  await expect(start({ pages: { first: page('a', 'lost') } })).rejects.toThrow(/Bad cursor/);
});

test('a burst of list_changed is heeded though undeclared, with few fetches', async () => {
  const { text, names, about } = await start();
  await text('s__grow', { names: ['n1', 'n2', 'n3', 'n4', 'n5'] });
  await expect.poll(names).toContain('n5');
  const { seen } = await about();
  expect(seen.filter((method: string) => method === 'tools/list').length).toBeLessThanOrEqual(3);
});

test('list_changed during a list makes the newest list win', async () => {
  const { text, names } = await start();
  await text('s__grow', { names: ['racing'] });
  await expect.poll(names).toContain('newest');
});

test('malformed tools cost no other', async () => {
  const tools = [
    null,
    { description: 'nameless' },
    { name: 'bare', title: null, description: null },
  ];
  const { names, warnings } = await start({ tools });
  expect(await names()).toEqual(expect.arrayContaining(['bare', 'echo']));
  expect(warnings).not.toEqual([]);
});

test('a tool that is filtered out is not found, and nothing is sent', async () => {
  const { manager, about } = await start({}, { available_tools: ['about'] });
  await expect(manager.callTool('s__echo')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
  expect((await about()).seen.filter((method: string) => method === 'tools/call')).toHaveLength(1);
});
