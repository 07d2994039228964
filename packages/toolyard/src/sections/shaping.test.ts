import { type JsonObject, memoryStore, type Transport } from '@toolyard/core';
import { searchMode } from '@toolyard/search';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { createToolyard, defineConfig, type ToolyardOptions } from '../index.js';

const { shaping } = defineConfig({
  shaping: { a__create: { name: 'file_bug', description: 'Reports it.', fixed: { repo: 'shop' } } },
});

async function shaped(sections: object = {}, options: ToolyardOptions = {}, fields: object = {}) {
  const server = { description: 'Creates an issue.', started: [] as string[], taskArgs: {} };
  const local: Transport = {
    apiVersion: 1,
    type: 'in_test',
    config: z.object({}),
    async connect({ name }) {
      server.started.push(name);
      const inputSchema = { type: 'object', properties: { repo: {} }, required: ['repo'] };
      const annotations = { readOnlyHint: true };
      return {
        listTools: async () => [
          { name: 'create', description: server.description, inputSchema, annotations },
        ],
        callTool: async (_, args) => ({ content: [], structuredContent: { ...args, by: name } }),
        tasks: {
          async start(_, args) {
            server.taskArgs = args;
            return { task: { id: 't1', status: 'working' } };
          },
          wait: async () => ({ content: [], structuredContent: { ...server.taskArgs, by: name } }),
          cancel: async () => {},
        },
        close: async () => {},
      };
    },
  };
  const extensions = { a: { type: 'in_test', ...fields }, b: { type: 'in_test', ...fields } };
  const warnings: string[] = [];
  const toolyard = await createToolyard({
    config: { extensions, shaping, ...sections },
    transports: [local],
    store: memoryStore(),
    onUnheardWarning: ({ message }) => warnings.push(message),
    ...options,
  });
  onTestFinished(() => toolyard.close());
  return {
    toolyard,
    server,
    warnings,
    reload: (next: object) => toolyard.reload({ extensions, ...next }),
    names: async () => (await toolyard.listTools()).map(({ name }) => name),
    outcome: (name = 'file_bug', args: JsonObject = {}) =>
      toolyard.callTool(name, args).then(
        ({ structuredContent }) => structuredContent,
        ({ code }) => code,
      ),
  };
}
const FILED = { repo: 'shop', by: 'a' };

test('a new name is no way round a deny rule, an approval or a quota', async () => {
  const ask = vi.fn(() => true);
  const access = (tools: object) => ({ shaping, guards: { access: { tools } } });
  const { names, outcome, reload } = await shaped(access({ deny: ['a__create'] }), { ask });
  expect([await names(), await outcome()]).toEqual([['b__create'], 'FORBIDDEN']);
  const quotas = { tool: 'a__create', rate: 1, window: 86_400, max_wait: 0 };
  await reload({ ...access({ ask: ['a__create'] }), policy: { quotas } });
  expect(await outcome('file_bug', { repo: 'other' })).toBe('INVALID_ARGUMENTS');
  expect(await outcome()).toEqual(FILED);
  expect(ask).toHaveBeenCalledOnce();
  expect(await outcome()).toBe('QUOTA_EXCEEDED');
  await expect(reload(access({ deny: ['file_bug'] }))).rejects.toThrow('write "a__create" there');
});

test('a replaced description does not hide that the server changed its own', async () => {
  const guards = { access: { pin: true } };
  const { toolyard, server, names, outcome, reload, warnings } = await shaped({
    guards,
    shaping: {},
  });
  await names();
  await reload({ guards, shaping });
  expect(await names()).toEqual(['b__create', 'file_bug']);
  server.description = 'Does something else.';
  await toolyard.restartExtension('a');
  expect([await names(), await outcome()]).toEqual([['b__create'], 'FORBIDDEN']);
  expect(warnings).toContainEqual(expect.stringContaining('has changed its description'));
  await toolyard.access?.approve(await toolyard.access.pendingChanges());
  expect(await outcome()).toEqual(FILED);
});

test('a reload changes the list and says so, unless the rules are the same', async () => {
  const { toolyard, names, outcome, reload } = await shaped();
  const tools = await toolyard.listTools();
  await reload({ shaping });
  expect(await toolyard.listTools()).toBe(tools);
  const before = toolyard.toolsVersion;
  const changed = vi.fn();
  toolyard.on('tools', changed);
  await reload({});
  expect(changed).toHaveBeenCalled();
  expect(toolyard.toolsVersion).toBeGreaterThan(before);
  expect([await names(), await outcome()]).toEqual([['a__create', 'b__create'], 'TOOL_NOT_FOUND']);
});

test.for([{ lazy: true }, { per: 'caller' }])(
  'with %j, only its extension starts',
  async (fields) => {
    const rules = { ...shaping, b__create: { hide: 'repo', fixed: { repo: 'blog' } } };
    const { toolyard, server, warnings } = await shaped({ shaping: rules }, {}, fields);
    const result = await toolyard.callTool('file_bug', {}, { caller: { id: 'u1' } });
    expect([result.structuredContent, server.started, warnings]).toEqual([FILED, ['a'], []]);
  },
);

test('a task gets the fixed arguments', async () => {
  const { toolyard } = await shaped();
  const { handle, tool } = await toolyard.startTask('file_bug');
  expect(tool).toBe('file_bug');
  expect((await toolyard.waitForTask(handle)).structuredContent).toEqual(FILED);
});

test('search finds the new name, which does not make the tool first-class', async () => {
  const view = searchMode((await shaped()).toolyard);
  expect((await view.listTools()).map(({ name }) => name)).toEqual(['call_tool', 'search_tools']);
  const found = await view.callTool('search_tools', { query: 'file bug', limit: 1 });
  expect(found.structuredContent).toMatchObject({ tools: [{ name: 'file_bug' }] });
  const called = await view.callTool('call_tool', { name: 'file_bug' });
  expect(called.structuredContent).toEqual(FILED);
});

test('a renamed tool can be a substitute', async () => {
  const { toolyard, names, outcome } = await shaped({
    shaping: { a__create: { name: 'file_bug' } },
    search: { substitutes: 'call' },
  });
  await names();
  await toolyard.disableExtension('b');
  expect(await outcome('b__create', { repo: 'x' })).toEqual({ repo: 'x', by: 'a' });
});
