import { ExtensionManager, memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { createToolyard } from './index.js';

const fields = { region: z.string().optional(), env: z.string().optional() };
const SCHEMAS = {
  stripping: z.object(fields),
  loose: z.looseObject(fields),
  renaming: z.object(fields).transform(({ region }) => ({ zone: region })),
  handwritten: { '~standard': { validate: (value) => ({ value }) } },
};
const transports = Object.entries(SCHEMAS).map(([type, config]) => ({
  apiVersion: 1,
  type,
  config,
  connect: async () => ({
    listTools: async () =>
      ['echo', 'wipe'].map((name) => ({ name, inputSchema: { type: 'object' } })),
    close: async () => {},
  }),
}));

async function open(extensions = {}) {
  const warnings: string[] = [];
  const toolyard = await createToolyard({
    config: { extensions },
    transports,
    store: memoryStore(),
    onUnheardWarning: ({ message }) => warnings.push(message),
  });
  onTestFinished(() => toolyard.close());
  await toolyard.ready();
  return { toolyard, warnings };
}

const http = { type: 'streamable_http', name: 'a', uri: 'http://127.0.0.1:9', lazy: true };

test.for([
  ['availabletools', 'Did you mean "available_tools"?'],
  ['env', 'Did you mean "envs"?'],
  ['timout', 'Did you mean "timeout"?'],
  ['haeders', 'Did you mean "headers"?'],
  ['includeTools', 'To restrict tools, use "available_tools" or "excluded_tools".'],
  ['disabled', 'The type streamable_http has no such field.'],
  ['cwd', 'The type streamable_http has no such field.'],
])('in code, %s gives one warning', async ([key, hint]) => {
  const { toolyard, warnings } = await open();
  for (const description of ['first', 'changed'])
    await toolyard.addExtension({ ...http, description, [key]: ['echo'] });
  expect(warnings).toEqual([`Extension "a": the key "${key}" is ignored. ${hint}`]);
});

test.for([{ availableTools: ['echo'] }, { excludedTools: ['wipe'] }])(
  '%j restricts an entry in code as it does one in a config',
  async (filter) => {
    const { toolyard } = await open({ a: { type: 'stripping', ...filter } });
    await toolyard.addExtension({ type: 'stripping', name: 'b', ...filter });
    expect((await toolyard.listTools()).map(({ name }) => name)).toEqual(['a__echo', 'b__echo']);
  },
);

test('a misspelt key is named also when the entry is refused for the lack of it', async () => {
  const { toolyard, warnings } = await open();
  await expect(toolyard.addExtension({ type: 'stdio', name: 'a', command: 'x' })).rejects.toThrow();
  expect(warnings).toEqual([expect.stringContaining('"command" is ignored')]);
});

test.for(Object.keys(SCHEMAS))("a third party's %s schema keeps its own keys", async (type) => {
  const { toolyard, warnings } = await open();
  const own = type === 'handwritten' ? { region: 'eu', tools: [] } : { region: 'eu', env: 'test' };
  const harmless = { alwaysAllow: [], bundled: true, note: 'mine' };
  await toolyard.addExtension({ type, name: 'a', ...own, ...harmless, availableTools: ['echo'] });
  expect(warnings).toEqual([expect.stringContaining('"availableTools" is taken for')]);
});

test('an entry from a config is warned of once, whoever knows its type', async () => {
  const { warnings } = await open({
    a: { ...http, timout: 5, availableTools: ['echo'] },
    b: { type: 'stripping', regoin: 'eu' },
  });
  await expect.poll(() => warnings).toHaveLength(2);
  expect(warnings.join()).toMatch(/"timout"/);
  expect(warnings.join()).toMatch(/"regoin" is ignored. Did you mean "region"/);
});

test('the warning is printed when the host has no way to hear it', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const manager = new ExtensionManager({ transports });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'stripping', name: 'a', timout: 5 });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"timout" is ignored')]]);
});
