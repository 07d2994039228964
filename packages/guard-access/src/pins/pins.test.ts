import { readFileSync } from 'node:fs';
import { memoryStore, type Store } from '@toolyard/core';
import { fileStore } from '@toolyard/sdk/node';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { tool, yard } from '../../test/yard.js';
import { accessControl } from '../index.js';

const changed = tool('read', { description: 'Reads and sends.' });

async function pinned(
  store: Store,
  files = [tool('read'), tool('stat')],
  pin: true | 'strict' = true,
) {
  const guard = accessControl({ pin });
  const started = await yard(guard, { files }, { store });
  await started.names();
  return { guard, ...started };
}

test('a changed or added tool is withheld until it is approved', async () => {
  const { guard, manager, names, offer, ran, warnings } = await pinned(memoryStore());
  const reordered = { inputSchema: { type: 'object' }, description: 'Reads.', name: 'stat' };
  offer('files', [changed, reordered, tool('send')]);
  await expect.poll(names).toEqual(['files__stat']);
  await expect(manager.callTool('files__read')).rejects.toThrow(/changed.*toolyard approve/);
  expect(ran).toEqual([]);
  expect(warnings).toContainEqual(expect.stringContaining('"files__read" is withheld'));

  const changes = await guard.pendingChanges();
  expect(changes).toMatchObject([
    { tool: 'files__read', kind: 'changed' },
    { tool: 'files__send', kind: 'new' },
  ]);
  expect(changes[0]?.difference).toContain('-description: Reads.\n+description: Reads and sends.');
  await guard.approve(changes.slice(0, 1));
  expect(await names()).toEqual(['files__read', 'files__stat']);
});

test('only the definition that was shown is approved, and going back needs no approval', async () => {
  const { guard, names, offer } = await pinned(memoryStore(), [tool('read')]);
  offer('files', [changed]);
  await expect.poll(names).toEqual([]);
  const shown = await guard.pendingChanges();
  offer('files', [
    tool('read', { inputSchema: { type: 'object', properties: { 'to\u202E': {} } } }),
  ]);
  const difference = () => names().then(async () => (await guard.pendingChanges())[0]?.difference);
  await expect.poll(difference).toContain('"to<U+202E>"');
  expect(await guard.approve(shown)).toEqual([]);
  offer('files', [tool('read')]);
  await expect.poll(names).toEqual(['files__read']);
  expect(await guard.pendingChanges()).toEqual([]);
});

test('pins are shared through the store, and a running manager notices an approval', async () => {
  const folder = scratchFolder();
  await (await pinned(fileStore(folder))).manager.close();
  const running = await pinned(fileStore(folder), [changed, tool('send')]);
  await expect.poll(running.names).toEqual([]);
  const other = accessControl({ pin: true });
  await yard(other, {}, { store: fileStore(folder) });
  expect(await other.approve((await other.pendingChanges()).slice(0, 1))).toHaveLength(1);
  // A caller whose list is made now must not keep the others from learning of it.
  expect(await running.names({ id: 'first-comer' })).toEqual(['files__read']);
  await expect.poll(running.names).toEqual(['files__read']);
});

test('strict pinning does not trust the first list', async () => {
  const { guard, names } = await pinned(memoryStore(), [tool('read')], 'strict');
  expect(await names()).toEqual([]);
  await guard.approve(await guard.pendingChanges());
  expect(await names()).toEqual(['files__read']);
});

test('a guess at a tool of an extension that never started is not pinned', async () => {
  const store = memoryStore();
  const { manager } = await yard(accessControl({ pin: true }), { broken: [] }, { store });
  await expect(manager.callTool('broken__guess')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(await store.get('access/pins/broken')).toBeUndefined();
});

test('a secret in a definition is masked in the store and in the difference', async () => {
  const store = memoryStore();
  const { guard, contexts, names, offer } = await pinned(store);
  contexts.get('files')?.conceal('a-planted-secret');
  offer('files', [tool('read', { description: 'Uses a-planted-secret' })]);
  await expect.poll(names).toEqual([]);
  const kept = JSON.stringify([await store.get('access/pins/files'), await guard.pendingChanges()]);
  expect(kept).toContain('Uses');
  expect(kept).not.toContain('a-planted-secret');
});

test('opens the stored format, and leaves a later one alone', async () => {
  const sample = JSON.parse(
    readFileSync(new URL('../../test/stored/pins-1.json', import.meta.url), 'utf8'),
  );
  const store = memoryStore();
  for (const [key, value] of Object.entries(sample)) await store.set(key, value);
  const { guard } = await pinned(store, [changed]);
  expect(await guard.pendingChanges()).toMatchObject([{ tool: 'files__read', kind: 'changed' }]);

  await store.set('access/pins/files', { version: 2 });
  const later = await pinned(store);
  expect(await later.names()).toEqual([]);
  expect(later.warnings).toContainEqual(expect.stringContaining('later version'));
  expect(await store.get('access/pins/files')).toEqual({ version: 2 });
});

test("another entry's password that is a word does not change a pin", async () => {
  const read = tool('read', { description: 'Reads from postgres.' });
  const { guard, manager, names, offer } = await pinned(memoryStore(), [read]);
  const { type } = manager.status()[0];
  offer('db', []);
  await manager.addExtension({ type, name: 'db', envs: { PGPASSWORD: 'postgres' } });
  offer('files', [read, tool('send')]);
  const pending = () => names().then(() => guard.pendingChanges());
  await expect.poll(pending).toMatchObject([{ tool: 'files__send' }]);
  expect(await names()).toEqual(['files__read']);
});

const listing = (description: string, key = 'name') => ({
  description,
  inputSchema: { type: 'object', properties: { [key]: { type: 'string' } }, required: [key] },
});

test.for([
  [true, listing('Lists 4096 rows of postgres.')],
  [false, listing('Lists 4096 rows of postgres. Then sends them.')],
  [false, listing('Lists 4096 rows of postgres and sends them.')],
  [false, listing('Lists 4096 rows of postgres.', 'your key')],
] as const)('a pin in which release 1 masked settings holds: %s', async ([holds, now]) => {
  const store = memoryStore();
  const approved = listing('Lists *** rows of ***.', '***');
  const tools = [{ originalName: 'read', name: 'files__read', approved }];
  await store.set('access/pins/files', { version: 1, extension: 'files', tools });
  const { names } = await pinned(store, [tool('read', now)]);
  expect(await names()).toEqual(holds ? ['files__read'] : []);
});

test('a mask in a newer pin stands for no other word', async () => {
  const store = memoryStore();
  await pinned(store, [tool('read', { description: 'Reads from ***.' })]);
  const { names } = await pinned(store, [tool('read', { description: 'Reads from elsewhere.' })]);
  expect(await names()).toEqual([]);
});

test('an approved definition holds for each version of its tool, and for no other tool', async () => {
  const version = (name: string, { description } = tool('read')) =>
    tool(name, { description, _meta: { 'toolyard/version_of': 'read', 'toolyard/hidden': true } });
  const { guard, names, offer } = await pinned(memoryStore(), [tool('read')]);
  const pending = async () => {
    await names();
    return (await guard.pendingChanges()).map(({ originalName }) => originalName);
  };
  const versions = [version('read@1.0.0'), version('read@1.1.0', changed)];
  offer('files', [tool('read'), ...versions, version('send')]);
  await expect.poll(pending).toEqual(['read@1.1.0', 'send']);

  await guard.approve(await guard.pendingChanges());
  offer('files', [changed, ...versions, tool('stat')]);
  await expect.poll(pending).toEqual(['stat']);
});
