import { rmSync } from 'node:fs';
import { accessControl } from '@toolyard/guard-access';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { openYard, writePlugin } from '../../test/yard.js';

test('a plugin that cannot run is not listed, says why, and meets its fallback', async () => {
  const root = scratchFolder();
  writePlugin(root, 'a');
  writePlugin(root, 'b', { name: 'demo.syntax' }, 'export default (');
  writePlugin(root, 'c', { name: 'demo.later', api: 2 });
  writePlugin(root, 'd', { name: 'alone.later', api: 2 });
  writePlugin(root, 'e', { name: 'demo.covered', requires: { plugins: { 'no.such': '*' } } });
  const { names, value, manager, plugins } = await openYard(
    { scan: root, tenants: { acme: ['demo.later'] } },
    { policy: { fallbacks: { demo__covered: 'demo__echo' } } },
  );
  const unavailable = (reason: string) => ({
    code: 'UNAVAILABLE',
    message: expect.stringContaining(reason),
  });
  expect(await names()).toEqual(['demo__echo']);
  expect(manager.status().map(({ name, state, toolCount }) => [name, state, toolCount])).toEqual([
    ['demo', 'ready', 1],
    ['alone', 'failed', undefined],
  ]);
  await expect(value('demo__syntax')).rejects.toMatchObject(unavailable('cannot be loaded'));
  await expect(value('demo__later')).rejects.toMatchObject(unavailable('needs api 1'));
  await expect(value('alone__later')).rejects.toMatchObject(unavailable('needs api 1'));
  await expect(
    value('demo__later', {}, { caller: { id: 'u', tenant: 'globex' } }),
  ).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
  expect(await value('demo__covered')).toEqual({ version: '1.0.0' });

  writePlugin(root, 'b', { name: 'demo.syntax' });
  writePlugin(root, 'd', { name: 'alone.later' });
  await plugins.rescan();
  expect(await names()).toEqual(['alone__later', 'demo__echo', 'demo__syntax']);
});

test('an outage is no change of a pinned definition', async () => {
  const root = scratchFolder();
  const needed = writePlugin(root, 'a', { name: 'demo.needed' });
  writePlugin(root, 'b', { requires: { plugins: { 'demo.needed': '*' } } });
  writePlugin(root, 'c', { name: 'demo.other' });
  const guard = accessControl({ pin: true });
  const { value, plugins } = await openYard({ scan: root }, { manager: { guards: [guard] } });
  await value();
  rmSync(needed, { recursive: true });
  await plugins.rescan();
  await expect(value()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(await guard.pendingChanges()).toEqual([]);
});
