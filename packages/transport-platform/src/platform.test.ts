import { ExtensionManager, type ManagerOptions, ToolyardError } from '@toolyard/core';
import { setExactNumber } from '@toolyard/core/json';
import { contractTools, testTransport } from '@toolyard/sdk/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import {
  type PlatformContext,
  type PlatformDefinition,
  type PlatformTool,
  platform,
  platformConfigs,
  platformTool,
} from './index.js';

function managerOf(definitions: PlatformDefinition[], options?: ManagerOptions): ExtensionManager {
  const transports = [platform({ definitions, session: 'chat-1' })];
  const manager = new ExtensionManager({ ...options, transports });
  onTestFinished(() => manager.close());
  return manager;
}

async function withTools(...tools: PlatformTool[]): Promise<ExtensionManager> {
  const create = () => ({ tools });
  const manager = managerOf([{ name: 'kit', description: 'Tools', unprefixed: true, create }]);
  await manager.addExtension({ type: 'platform', name: 'kit' });
  return manager;
}

test('numbers keep their digits through both schemas', async () => {
  const schema = z.object({ id: z.number() });
  const manager = await withTools(
    platformTool({
      name: 'same',
      description: 'Echoes',
      input: schema,
      output: schema,
      run: (args) => args,
    }),
  );
  const { content } = await manager.callTool(
    'same',
    setExactNumber({}, 'id', 8123456789012345677n),
  );
  expect(content[0]?.text).toBe('{"id":8123456789012345677}');
});

const empty = (name: string): PlatformDefinition => ({
  name,
  description: `About ${name}`,
  create: () => ({ tools: [] }),
});

describe('the contract', () =>
  testTransport(
    test,
    () => {
      let running = 0;
      const create: PlatformDefinition['create'] = ({ toolsChanged, closed }) => {
        const fixture = contractTools({ toolsChanged, crash: () => closed(new Error('It broke')) });
        running++;
        return {
          get tools() {
            return fixture.list().map(({ name, description = '', inputSchema }) =>
              platformTool({
                name,
                description,
                input: z.fromJSONSchema(inputSchema) as z.ZodObject,
                run: (args, call) =>
                  fixture.call(name, args, {
                    signal: call.signal,
                    progress: (progress) => call.notify({ type: 'progress', ...progress }),
                  }),
              }),
            );
          },
          close: () => running--,
        };
      };
      return {
        transport: platform({ definitions: [{ name: 'subject', description: 'Fixture', create }] }),
        config: { type: 'platform', name: 'subject' },
        running: () => running,
      };
    },
    { isolation: true },
  ));

test('arguments are listed as JSON Schema, parsed, and refused by field', async () => {
  const manager = await withTools(
    platformTool({
      name: 'repeat',
      description: 'Repeats',
      input: z.object({ text: z.string(), times: z.number().default(2) }),
      run: ({ text, times }) => text.repeat(times),
    }),
  );
  expect((await manager.listTools())[0]?.inputSchema).toEqual({
    type: 'object',
    properties: { text: { type: 'string' }, times: { type: 'number', default: 2 } },
    required: ['text'],
  });
  expect((await manager.callTool('repeat', { text: 'ab' })).content[0]?.text).toBe('abab');
  await expect(manager.callTool('repeat', { text: 1 })).rejects.toMatchObject({
    code: 'INVALID_ARGUMENTS',
    extension: 'kit',
    message: expect.stringMatching(/text: .*expected string/),
  });
});

test('a schema may check asynchronously', async () => {
  const input = z.object({ id: z.string().refine(async (id) => id === 'known', 'is unknown') });
  const manager = await withTools(
    platformTool({ name: 'get', description: 'Gets', input, run: ({ id }) => id }),
  );
  expect((await manager.callTool('get', { id: 'known' })).content[0]?.text).toBe('known');
  await expect(manager.callTool('get', { id: 'other' })).rejects.toThrow(/id: is unknown/);
});

test('a schema that is not of an object is refused when the tool is declared', () => {
  const declare = (input: unknown) => () =>
    platformTool({ name: 'odd', description: 'Odd', input: input as z.ZodType, run() {} });
  expect(declare(z.string())).toThrow(/input of the tool "odd" must be a zod 4 object/);
  expect(declare({ text: z.string() })).toThrow(/input of the tool "odd" must be a zod 4 object/);
});

const text = (value: string) => [{ type: 'text', text: value }];
test.for([
  ['nothing', () => undefined, { content: [] }],
  ['an object', () => ({ a: 1 }), { content: text('{"a":1}'), structuredContent: { a: 1 } }],
  ['an array', async () => [1], { content: text('[1]') }],
  ['a result', () => ({ content: text('x'), extra: 1 }), { content: text('x'), extra: 1 }],
  ['a rejection', () => Promise.reject(new Error('no')), { content: text('no'), isError: true }],
  [
    'a thrown ToolyardError',
    () => {
      throw new ToolyardError('UNAVAILABLE', 'down');
    },
    { content: text('down'), isError: true },
  ],
  ['what is not JSON', () => 1n, { content: [expect.anything()], isError: true }],
] as [string, () => unknown, object][])('%s becomes a result', async ([, run, expected]) => {
  const manager = await withTools(platformTool({ name: 'give', description: 'Gives', run }));
  expect(await manager.callTool('give')).toEqual(expected);
});

test('an output schema is listed and enforced', async () => {
  const manager = await withTools(
    platformTool({
      name: 'half',
      description: 'Halves',
      input: z.object({ of: z.number() }),
      output: z.object({ half: z.int() }),
      run: ({ of }) => ({ half: of / 2 }),
    }),
  );
  expect((await manager.listTools())[0]?.outputSchema).toMatchObject({ required: ['half'] });
  expect((await manager.callTool('half', { of: 4 })).structuredContent).toEqual({ half: 2 });
  expect(await manager.callTool('half', { of: 3 })).toMatchObject({ isError: true });
});

test('with an output schema, a tool may still word its own result or failure', async () => {
  const manager = await withTools(
    platformTool({
      name: 'half',
      description: 'Halves',
      input: z.object({ of: z.number() }),
      output: z.object({ half: z.int() }),
      run: ({ of }) =>
        of < 0
          ? { content: text('Negative'), isError: true }
          : { content: text('Halved'), structuredContent: { half: of / 2 } },
    }),
  );
  const half = (of: number) => manager.callTool('half', { of });
  expect(await half(4)).toEqual({ content: text('Halved'), structuredContent: { half: 2 } });
  expect(await half(-1)).toEqual({ content: text('Negative'), isError: true });
  expect((await half(3)).content[0]?.text).toMatch(/broke its output schema: half/);
});

test('a factory is found by key and gets the host, and a store of its own', async () => {
  const contexts: PlatformContext[] = [];
  const create = (context: PlatformContext) => {
    contexts.push(context);
    return { tools: [] };
  };
  const model = { complete: async () => 'answer' };
  const definitions = ['extensionmanager', 'other'].map((name) => ({ ...empty(name), create }));
  const manager = managerOf(definitions, { model, workingDirectory: '/project' });
  await manager.addExtension({ type: 'platform', name: 'Extension Manager', envs: { A: 'b' } });
  await manager.addExtension({ type: 'platform', name: 'other' });

  const [first, second] = contexts;
  expect(first).toMatchObject({ session: 'chat-1', workingDirectory: '/project', env: { A: 'b' } });
  expect(first?.model).toBe(model);
  expect(first?.manager.status()).toHaveLength(2);
  await first?.store.set('key', 1);
  expect([await first?.store.get('key'), await second?.store.get('key')]).toEqual([1, undefined]);
});

test('the default state decides which definitions start', async () => {
  const definitions = [{ ...empty('on'), defaultEnabled: true }, empty('off')];
  const manager = managerOf(definitions);
  await manager.addExtensions(platformConfigs(definitions));
  const states = Object.fromEntries(manager.status().map(({ name, state }) => [name, state]));
  expect(states).toEqual({ on: 'ready', off: 'stopped' });
});

test('an unknown name, a container and two definitions with one key are refused', async () => {
  const manager = managerOf([empty('todo')]);
  await expect(manager.addExtension({ type: 'platform', name: 'skills' })).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
    message: expect.stringMatching(/"skills".*has: todo/),
  });
  const contained = { type: 'platform', name: 'todo', container: { image: 'any' } };
  await expect(manager.addExtension(contained)).rejects.toMatchObject({ code: 'CONFIG_INVALID' });
  expect(() => platform({ definitions: [empty('To Do'), empty('todo')] })).toThrow(/"todo"/);
});

test("an instance is told its owner, and its scope's session and folder", async () => {
  const create: PlatformDefinition['create'] = ({ owner, session, workingDirectory }) => {
    const run = () => ({ owner, session, workingDirectory });
    return { tools: [platformTool({ name: 'who', description: 'Says who', run })] };
  };
  const manager = managerOf([{ name: 'kit', description: 'Tools', create }]);
  await manager.addExtension({ type: 'platform', name: 'kit', per: 'session' });
  const scope = manager.scope({ caller: { id: 'a' }, session: 's', workingDirectory: '/chat' });
  expect((await scope.callTool('kit__who')).structuredContent).toEqual({
    owner: { per: 'session', id: 'a', session: 's' },
    session: 's',
    workingDirectory: '/chat',
  });
});

test('an object that is closed with one instance is refused to a second', async () => {
  let closes = 0;
  const tools = [platformTool({ name: 'ping', description: 'Answers', run: () => 'pong' })];
  const made = { tools, close: () => closes++ };
  const manager = managerOf([{ name: 'kit', description: 'Tools', create: () => made }]);
  await manager.addExtension({ type: 'platform', name: 'kit', per: 'session' });
  await manager.scope().callTool('kit__ping');
  await expect(manager.scope().callTool('kit__ping')).rejects.toThrow('Make a new one');
  expect(closes).toBe(0);
});
