import { type Guard, type Tool, ToolyardError } from '@toolyard/core';
import { expect, test } from 'vitest';
import { managerOf, tool } from '../test/manager-of.js';
import { searchFromConfig } from './index.js';

const takes = (name: string, type: string) => ({
  type: 'object',
  properties: { [name]: { type } },
  required: [name],
});
const weather = (name: string, rest: Partial<Tool> = {}) =>
  tool(name, 'Gives the current weather in a city', {
    inputSchema: takes('city', 'string'),
    annotations: { readOnlyHint: true },
    ...rest,
  });

async function withMainDown(section: unknown, lists: Record<string, Tool[]>, guards: Guard[] = []) {
  const manager = await managerOf(
    { main: [weather('now')], ...lists },
    { middleware: searchFromConfig(section).middleware, guards },
  );
  await manager.disableExtension('main');
  return (caller?: { id: string }) => manager.callTool('main__now', { city: 'Oslo' }, { caller });
}

test('suggests only like tools that take the same arguments', async () => {
  const call = await withMainDown(undefined, {
    other: [
      weather('conditions', { description: 'Current weather conditions for a city' }),
      weather('by_number', { inputSchema: takes('city', 'integer') }),
      weather('anywhere', { inputSchema: { type: 'object' } }),
      weather('population', { description: 'Counts the people in a city' }),
    ],
  });
  await expect(call()).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining('other__conditions'),
    details: { suggestions: ['other__conditions'] },
  });
});

test('on request calls a read-only substitute and names it', async () => {
  const call = await withMainDown(
    { substitutes: 'call' },
    { a: [weather('now', { annotations: {} })], b: [weather('today')] },
  );
  expect(await call()).toMatchObject({
    content: [{ text: expect.stringContaining('b__today') }],
    structuredContent: { extension: 'b', args: { city: 'Oslo' } },
    _meta: { 'toolyard/served_by': { tool: 'b__today' } },
  });
});

test('never lets a read stand in for a write', async () => {
  const main = [weather('now', { annotations: { readOnlyHint: false } })];
  const call = await withMainDown({ substitutes: 'call' }, { main, b: [weather('now')] });
  await expect(call()).rejects.toMatchObject({ details: { suggestions: ['b__now'] } });
});

test('a substitute that the guards hide or refuse is neither called nor named', async () => {
  const guard: Guard = {
    list: (tools, { extension, caller }) => (caller && extension === 'hidden' ? [] : tools),
    call({ tool: { extension } }) {
      if (extension === 'refused') throw new ToolyardError('FORBIDDEN', 'No.');
    },
  };
  const call = await withMainDown(
    { substitutes: 'call' },
    { hidden: [weather('now')], refused: [weather('now')] },
    [guard],
  );
  await expect(call({ id: 'guest' })).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.not.stringMatching(/hidden|refused/),
  });
});

test('the section is checked', async () => {
  expect(searchFromConfig({ substitutes: 'off' }).middleware).toEqual([]);
  expect(() => searchFromConfig({ substitutes: 'yes' })).toThrow(
    'search.substitutes: must be suggest, call or off',
  );
  expect(() => searchFromConfig({ semantics: true })).toThrow('unknown key semantics');
  await expect(
    searchFromConfig({ final_choice: true }).createSearch(await managerOf({})),
  ).rejects.toThrow('needs a model');
});

test('a read-only substitute is reached behind any number of others', async () => {
  const writers = ['a', 'b', 'c', 'd'].map((name) => weather(name, { annotations: {} }));
  const call = await withMainDown({ substitutes: 'call' }, { other: [...writers, weather('e')] });
  expect((await call())._meta).toMatchObject({ 'toolyard/served_by': { tool: 'other__e' } });
});

test('looking for suggestions starts no lazy extension', async () => {
  const manager = await managerOf(
    { main: [weather('now')] },
    { middleware: searchFromConfig(undefined).middleware },
  );
  await manager.addExtension({ type: 'list', name: 'later', lazy: true });
  await manager.disableExtension('main');
  await expect(manager.callTool('main__now')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(manager.status()).toContainEqual(
    expect.objectContaining({ name: 'later', state: 'idle' }),
  );
});
