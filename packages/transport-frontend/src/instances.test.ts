import { ExtensionManager, type JsonObject, type ListOptions, memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { connectFrontend } from './client/index.js';
import { type AttachOptions, frontend, frontendBridge } from './index.js';

const alice = { caller: { id: 'alice', tenant: 'acme' } };
const bob = { caller: { id: 'bob', tenant: 'acme' } };
const namesake = { caller: { id: 'alice', tenant: 'other' } };

async function setUp(fields: JsonObject) {
  const bridge = frontendBridge({ waitMs: 0 });
  const transports = [frontend({ bridge })];
  const manager = new ExtensionManager({ transports, store: memoryStore() });
  onTestFinished(() => manager.close());
  const tools = [{ name: 'who', inputSchema: { type: 'object' } }];
  await manager.addExtension({ type: 'frontend', name: 'ui', tools, ...fields });
  /** Opens a UI that answers `who` with its name, and declares a tool of that name. */
  async function openUi(name: string, options?: AttachOptions): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    onTestFinished(() => port2.close());
    bridge.attach(port1, options);
    const heard = new Promise((resolve) => port1.addEventListener('message', resolve));
    const own = { who: () => name, [name]: { description: 'Its own', run: () => name } };
    connectFrontend(port2, { extension: 'ui', tools: own });
    await heard;
  }
  return {
    manager,
    bridge,
    openUi,
    declared: async (asker?: ListOptions) =>
      (await manager.listTools(asker)).map(({ name }) => name).filter((name) => name !== 'who'),
    who: (asker?: ListOptions) =>
      manager.callTool('who', {}, asker).then(
        ({ content }) => content[0]?.text,
        ({ code }) => code,
      ),
  };
}

test("per caller, a UI has only its caller's calls and list, and one with none the host's", async () => {
  const { openUi, declared, who } = await setUp({ per: 'caller' });
  await Promise.all([openUi('a', alice), openUi('b', bob), openUi('host')]);
  const askers = [alice, bob, namesake, {}];
  expect(await Promise.all(askers.map(who))).toEqual(['a', 'b', 'UNAVAILABLE', 'host']);
  expect(await Promise.all(askers.map(declared))).toEqual([['a'], ['b'], [], ['host']]);
});

test("per session, another caller cannot reach a UI by its session's name", async () => {
  const { openUi, declared, who } = await setUp({ per: 'session' });
  const [one, two] = [
    { ...alice, session: '1' },
    { ...alice, session: '2' },
  ];
  await Promise.all([openUi('one', one), openUi('two', two)]);
  const askers = [one, two, { ...bob, session: '1' }];
  expect(await Promise.all(askers.map(who))).toEqual(['one', 'two', 'UNAVAILABLE']);
  expect(await Promise.all(askers.map(declared))).toEqual([['one'], ['two'], []]);
});

test("a tenant shares its list, but a call goes to the caller's own UI", async () => {
  const { openUi, declared, who } = await setUp({ per: 'tenant' });
  await Promise.all([openUi('a', alice), openUi('n', namesake)]);
  expect([await declared(bob), await who(bob), await who(alice)]).toEqual([
    ['a'],
    'UNAVAILABLE',
    'a',
  ]);
});

test("in a shared extension, a caller's own UI comes before one for all", async () => {
  const { bridge, openUi, who } = await setUp({});
  await openUi('a', alice);
  await openUi('all');
  expect([await who(alice), await who(bob)]).toEqual(['a', 'all']);
  const { port1 } = new MessageChannel();
  expect(() => bridge.attach(port1, { caller: { id: '' } })).toThrow('needs an "id"');
});

test('a UI that comes while its instance is stopped is in the next list', async () => {
  const { manager, openUi, declared } = await setUp({ per: 'caller', max_instances: 1 });
  expect([await declared(alice), await declared(bob)]).toEqual([[], []]);
  expect(manager.status(alice)[0]?.state).toBe('idle');
  await openUi('a', alice);
  expect(await declared(alice)).toEqual(['a']);
});
