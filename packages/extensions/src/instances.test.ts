import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CallOptions, Guard, JsonObject } from '@toolyard/core';
import { type PlatformDefinition, platform, platformTool } from '@toolyard/transport-platform';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { isAlive } from '../../sdk/test/processes.js';
import { bundledManager } from '../test/bundled-manager.js';
import { platformDefinitions } from './index.js';

const alice = { caller: { id: 'alice', tenant: 'acme' } };
const bob = { caller: { id: 'bob', tenant: 'acme' } };
let home: string;

beforeEach(() => {
  home = scratchFolder();
  vi.stubEnv('TOOLYARD_HOME', home);
});
afterEach(() => void vi.unstubAllEnvs());

const DEVELOPER = { type: 'builtin', name: 'developer', per: 'session' } as const;

test("developer works in its scope's folder, and its commands end with the scope", async () => {
  const { manager, folder, text } = await bundledManager([DEVELOPER]);
  const [own, other] = [scratchFolder(), scratchFolder()];
  const scope = manager.scope({ ...alice, workingDirectory: own });
  const asker = { ...alice, session: scope.session };
  await text('write_file', { path: 'note', content: 'mine' }, asker);
  expect(await text('shell', { command: 'pwd; cat note' }, asker)).toBe(`${own}\nmine`);
  expect(await text('tree', {}, asker)).toContain('note');
  for (const path of [join(folder, 'x'), join(other, 'x')])
    expect(await text('write_file', { path, content: '' }, asker)).toContain('is outside');
  expect(await text('write_file', { path: 'toolyard.yaml', content: '' }, asker)).toContain(
    'is protected',
  );

  let pid = 0;
  const onProgress: CallOptions['onProgress'] = ({ message }) => {
    pid ||= Number(message);
  };
  const command = 'sleep 600 & echo $!; wait';
  const running = scope.callTool('shell', { command }, { onProgress }).catch(({ code }) => code);
  await expect.poll(() => pid).toBeGreaterThan(0);
  await scope.close();
  expect([await running, isAlive(pid)]).toEqual(['CANCELLED', false]);
});

test("two sessions' edits of one file all count", async () => {
  const { folder, text } = await bundledManager([DEVELOPER]);
  const sessions = [...'abcdef'];
  writeFileSync(join(folder, 'list'), sessions.join(''));
  await Promise.all(sessions.map((session) => text('tree', {}, { session })));
  await Promise.all(
    sessions.map((session) =>
      text(
        'edit_file',
        { path: 'list', old_text: session, new_text: session.toUpperCase() },
        { session },
      ),
    ),
  );
  expect(readFileSync(join(folder, 'list'), 'utf8')).toBe('ABCDEF');
});

async function memoryWith(fields: JsonObject) {
  const { text } = await bundledManager([{ type: 'builtin', name: 'memory', ...fields }], {
    workingDirectory: home,
  });
  return {
    remember: (data: string, asker?: CallOptions, is_global = false) =>
      text('remember_memory', { category: 'c', data, is_global }, asker),
    recall: (asker?: CallOptions) => text('retrieve_memories', {}, asker),
  };
}

test("memory keeps each owner's apart, whatever its id", async () => {
  const { remember, recall } = await memoryWith({ per: 'session' });
  const ids = ['alice', 'Alice', '../..', 'a\0', '\ud800', '\ud801', 'x'.repeat(5000)];
  const askers = [
    {},
    { session: 'alice' },
    alice,
    { ...alice, session: '1' },
    ...ids.map((id) => ({ caller: { id } })),
  ];
  for (const [index, asker] of askers.entries())
    await Promise.all([
      remember(`local ${index}`, asker),
      remember(`global ${index}`, asker, true),
    ]);
  for (const [index, asker] of askers.entries())
    expect((await recall(asker)).match(/\d+/g)).toEqual([`${index}`, `${index}`]);
  expect(readdirSync(home)).toEqual(['memory']);
});

test("shared memories stay the host's and the tenant's, and no caller can name an owner", async () => {
  const [shared, perTenant, perCaller] = await Promise.all([
    memoryWith({}),
    memoryWith({ per: 'tenant' }),
    memoryWith({ per: 'caller' }),
  ]);
  await shared.remember('of the host');
  await shared.remember('of acme', alice);
  await perCaller.remember('of alice', alice);
  expect(await perCaller.recall()).toBe('[c] of the host');
  expect(await perTenant.recall(bob)).toBe('[c] of acme');
  expect(await perTenant.recall({ caller: { id: 'alone' } })).not.toContain('[c]');
  const meta = { 'toolyard/owner': { per: 'caller', ...alice.caller } };
  expect(await shared.recall({ ...bob, meta })).toBe('[c] of acme');
  expect(await perCaller.recall({ ...bob, meta })).not.toContain('[c]');
});

test.for(['caller', 'tenant', 'session'] as const)(
  'todo per %s keeps a checklist across a restart',
  async (per) => {
    const { manager, text } = await bundledManager([{ type: 'platform', name: 'todo', per }]);
    await text('todo__todo_add', { text: 'Pack' }, alice);
    await manager.restartExtension('todo');
    expect(await text('todo__todo_read', {}, alice)).toContain('Pack');
    expect(await text('todo__todo_read', {}, bob)).not.toContain('Pack');
  },
);

async function withExtensionManager(guards: Guard[] = []) {
  const started: string[] = [];
  const define = (name: string): PlatformDefinition => ({
    name,
    description: name,
    create({ owner }) {
      const whose = `${name}/${owner?.id}/${owner?.session}`;
      if (owner) started.push(whose);
      return {
        tools: [platformTool({ name: 'use', description: 'Uses it', run: () => whose })],
        resources: {
          list: async () => [{ uri: `own://${whose}`, name }],
          read: async (uri) => ({ contents: [{ uri, text: whose }] }),
        },
      };
    },
  });
  const definitions = [...platformDefinitions(), ...['chat', 'crm', 'wiki'].map(define)];
  const { manager, text } = await bundledManager(
    [
      { type: 'platform', name: 'extensionmanager' },
      { type: 'platform', name: 'chat', per: 'session' },
      { type: 'platform', name: 'crm', envs: { TOKEN: '${caller:TOKEN}' } },
      { type: 'platform', name: 'wiki' },
    ],
    {
      transports: [platform({ definitions })],
      credentials: (_, { caller }) => (caller.id === 'alice' ? 'alice-token' : undefined),
      guards,
    },
  );
  const use = (tool: string, asker: CallOptions, args = {}) =>
    text(`extensionmanager__${tool}`, args, asker);
  const list = async (asker: CallOptions): Promise<JsonObject[]> =>
    JSON.parse(await use('list_extensions', asker)).extensions.slice(1);
  return { manager, started, use, list };
}

test("extensionmanager shows a caller's own instances and what it lacks, and starts no other", async () => {
  const { started, use, list } = await withExtensionManager();
  const asker = { ...bob, session: '1' };
  expect(await list(asker)).toMatchObject([
    { name: 'chat', state: 'ready', per: 'session', tool_count: 1 },
    { name: 'crm', state: 'failed', error: 'AUTH_REQUIRED', missing_credentials: ['TOKEN'] },
    { name: 'wiki', state: 'ready' },
  ]);
  expect(await use('list_resources', asker)).toContain('own://chat/bob/1');
  expect(started).toEqual(['chat/bob/1']);
  expect((await list(alice))[1]).toMatchObject({ name: 'crm', state: 'ready', tool_count: 1 });
});

test("extensionmanager keeps to its scope, and does not end other callers' instances", async () => {
  const { manager, use, list } = await withExtensionManager();
  const { session } = manager.scope({ ...alice, extensions: ['extensionmanager', 'crm'] });
  const asker = { ...alice, session };
  expect((await list(asker)).map(({ name }) => name)).toEqual(['crm']);
  expect(await use('list_resources', asker)).not.toContain('wiki');
  expect(await use('disable_extension', asker, { name: 'wiki' })).toContain('no extension "wiki"');
  expect(await use('disable_extension', asker, { name: 'crm' })).toContain('only the host');
  expect(await use('disable_extension', {}, { name: 'crm' })).toContain('stopped');
  expect(await use('enable_extension', bob, { name: 'crm' })).toContain(
    '"missing_credentials":["TOKEN"]',
  );
});

test('extensionmanager hides what guards keep from the caller, shared or not', async () => {
  const guard: Guard = {
    list: (tools, { caller, extension }) =>
      caller && ['chat', 'wiki'].includes(extension) ? [] : tools,
  };
  const { list } = await withExtensionManager([guard]);
  expect((await list(alice)).map(({ name }) => name)).toEqual(['crm']);
});
