import { readFileSync, rmSync } from 'node:fs';
import { memoryStore } from '@toolyard/core';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { isRunning, openYard, writePlugin } from '../../test/yard.js';

const STRICTER = { input: { properties: { text: { type: 'string' } }, required: ['text'] } };

test('the highest version that loads serves, and a lower one when it is removed', async () => {
  const root = scratchFolder();
  writePlugin(root, 'a', { version: '1.9.0' });
  const highest = writePlugin(root, 'b', { version: '1.10.0' });
  writePlugin(root, 'c', { version: '1.11.0' }, 'export default (');
  const { value, states, plugins, warnings } = await openYard({ scan: root });
  expect(await value()).toEqual({ version: '1.10.0' });
  expect(states()).toEqual(['1.11.0 failed', '1.10.0 serving', '1.9.0 standby']);
  for (const folder of [highest, `${root}/c`]) rmSync(folder, { recursive: true });
  await plugins.rescan();
  expect(await value()).toEqual({ version: '1.9.0' });
  expect(warnings).toEqual([expect.stringContaining('demo.echo 1.11.0 cannot be loaded')]);
});

test('an upgrade under load fails no call', async () => {
  const root = scratchFolder();
  const code = `export default async (args, { plugin }) => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    return { version: plugin.version, pid: process.pid };
  };`;
  const limits = { concurrency: 2 };
  writePlugin(root, 'a', { limits }, code);
  writePlugin(
    root,
    'user',
    { name: 'other.user', limits, requires: { plugins: { 'demo.echo': '^1.0.0' } } },
    `export default (args, { call }) => call('demo.echo');`,
  );
  const { value, states } = await openYard({ scan: root, scan_interval: 0.02 });
  const pids = new Map<unknown, unknown>();
  const failures: unknown[] = [];
  let running = true;
  const callers = Array.from({ length: 8 }, async (_, index) => {
    while (running && failures.length === 0) {
      await value(index % 2 ? 'demo__echo' : 'other__user').then(
        ({ version, pid }) => pids.set(version, pid),
        (error) => failures.push(error),
      );
    }
  });
  const reached = async (version: string) => {
    await expect.poll(() => pids.has(version) || failures.length > 0).toBe(true);
    expect(failures).toEqual([]);
  };
  await reached('1.0.0');
  writePlugin(root, 'a', { limits, version: '1.1.0' }, code);
  await reached('1.1.0');
  writePlugin(root, 'b', { limits, version: '1.2.0' }, code);
  rmSync(`${root}/a`, { recursive: true });
  await reached('1.2.0');
  await expect.poll(() => isRunning(pids.get('1.0.0')) || isRunning(pids.get('1.1.0'))).toBe(false);
  running = false;
  await Promise.all(callers);
  expect(failures).toEqual([]);
  expect(states()).toEqual(['1.2.0 serving']);
});

test('a breaking version is withheld until promoted, and the promotion is kept', async () => {
  const root = scratchFolder();
  const manager = { store: memoryStore() };
  writePlugin(root, 'a');
  writePlugin(root, 'b', { version: '2.0.0', ...STRICTER });
  const first = await openYard({ scan: root }, { manager });
  expect(await first.value()).toEqual({ version: '1.0.0' });
  expect(first.warnings).toEqual([expect.stringMatching(/withheld.*input\.text is now required/)]);
  await expect(
    first.plugins.promote('demo.echo', '2.0.0', { caller: { id: 'u' } }),
  ).rejects.toMatchObject({ code: 'FORBIDDEN' });
  expect(await first.plugins.promote('demo.echo')).toMatchObject({ serving: '2.0.0' });
  await expect(first.value()).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
  const second = await openYard({ scan: root }, { manager });
  expect(second.states()).toEqual(['2.0.0 serving', '1.0.0 standby']);
  expect(second.warnings).toEqual([]);
});

test('a demoted version is withheld again, with those that came in behind it', async () => {
  const root = scratchFolder();
  const manager = { store: memoryStore() };
  for (const version of ['1.0.0', '2.0.0', '2.1.0'])
    writePlugin(root, version, { version, ...(version > '2' && STRICTER) });
  const { plugins, states, value } = await openYard({ scan: root }, { manager });
  const before = states();
  expect(plugins.status().plugins[0]?.versions[1]?.breaks).toEqual(['input.text is now required']);
  await expect(plugins.demote('demo.echo', '2.0.0')).rejects.toThrow('no promoted version');
  expect(await plugins.promote('demo.echo', '2.0.0')).toMatchObject({
    serving: '2.1.0',
    versions: [{}, { promoted: true }, {}],
  });
  await expect(plugins.demote('demo.echo', '2.0.0', { caller: { id: 'u' } })).rejects.toMatchObject(
    { code: 'FORBIDDEN' },
  );
  await plugins.demote('demo.echo', '2.0.0');
  expect(states()).toEqual(before);
  expect(await value()).toEqual({ version: '1.0.0' });
  expect(await manager.store.get('plugins/decisions')).toEqual({
    version: 1,
    plugins: { 'demo.echo': {} },
  });

  const pinned = await openYard({ scan: root, promoted: { 'demo.echo': '2.0.0' } });
  await expect(pinned.plugins.demote('demo.echo', '2.0.0')).rejects.toThrow('plugins.promoted');
});

test('a version that its rollout promoted is on trial again when it is demoted', async () => {
  const root = scratchFolder();
  writePlugin(root, 'a');
  writePlugin(root, 'b', { version: '1.1.0' });
  const section = { scan: root, rollouts: { 'demo.echo': { share: 0 } } };
  const { plugins, rollouts, states, value } = await openYard(section);
  for (let round = 0; round < 2; round++) {
    await rollouts.promote('demo.echo');
    await expect.poll(states).toEqual(['1.1.0 serving', '1.0.0 standby']);
    await plugins.demote('demo.echo', '1.1.0');
    await rollouts.sync();
    await expect.poll(() => rollouts.status()).toMatchObject([{ state: 'running' }]);
    expect(states()).toEqual(['1.1.0 candidate', '1.0.0 serving']);
    expect(await value()).toEqual({ version: '1.0.0' });
  }
});

test('a breaking version written over the old one leaves the old one serving', async () => {
  const root = scratchFolder();
  writePlugin(root, 'a');
  const { value, states, plugins } = await openYard({ scan: root });
  writePlugin(root, 'a', { version: '2.0.0', ...STRICTER });
  await plugins.rescan();
  expect(await value()).toEqual({ version: '1.0.0' });
  await plugins.promote('demo.echo');
  expect(states()).toEqual(['2.0.0 serving']);
  await expect(plugins.demote('demo.echo', '2.0.0')).rejects.toThrow('Put one back');
});

test('a breaking version that replaced the old one between two runs serves, with one warning', async () => {
  const store = memoryStore();
  const sample = readFileSync(new URL('../../test/stored/served-1.json', import.meta.url), 'utf8');
  await store.set('plugins/served/demo.echo', JSON.parse(sample));
  const paths = writePlugin(scratchFolder(), 'a', STRICTER);
  const run = async () => {
    const { manager, states, warnings } = await openYard({ paths }, { manager: { store } });
    expect(states()).toEqual(['1.0.0 serving']);
    await manager.close();
    return warnings;
  };
  expect(await run()).toEqual([expect.stringMatching(/breaks callers of 0\.9\.0: input\.text/)]);
  expect(await run()).toEqual([]);
  await store.set('plugins/served/demo.echo', { version: 2 });
  await run();
  expect(await store.get('plugins/served/demo.echo')).toEqual({ version: 2 });
});

test('opens stored decisions, and leaves those of a later version alone', async () => {
  const store = memoryStore();
  const sample = readFileSync(
    new URL('../../test/stored/decisions-1.json', import.meta.url),
    'utf8',
  );
  await store.set('plugins/decisions', JSON.parse(sample));
  const root = scratchFolder();
  for (const version of ['1.0.0', '2.0.0', '2.1.0'])
    writePlugin(root, version, { version, ...(version > '2' && STRICTER) });
  const { states, plugins } = await openYard({ scan: root }, { manager: { store } });
  expect(states()).toEqual(['2.1.0 rolled_back', '2.0.0 serving', '1.0.0 standby']);
  await store.set('plugins/decisions', { version: 2 });
  await expect(plugins.promote('demo.echo')).rejects.toThrow(/Upgrade Toolyard/);
  expect(await store.get('plugins/decisions')).toEqual({ version: 2 });
});

test('a new version takes a share of callers, is rolled back when worse, and can be promoted', async () => {
  const root = scratchFolder();
  writePlugin(root, 'a');
  writePlugin(root, 'b', { version: '1.1.0' }, 'export default () => { throw new Error("no"); };');
  const { value, states, plugins, rollouts } = await openYard({
    scan: root,
    rollouts: { 'demo.echo': { share: 0.5 } },
  });
  const sample = async () => {
    const calls = Array.from({ length: 40 }, (_, id) =>
      value('demo__echo', {}, { caller: { id: `user-${id}` } }).catch(() => ({
        version: 'failed',
      })),
    );
    return [...new Set((await Promise.all(calls)).map(({ version }) => version))].sort();
  };
  expect(states()).toEqual(['1.1.0 candidate', '1.0.0 serving']);
  expect(await sample()).toEqual(['1.0.0', 'failed']);
  await expect.poll(sample).toEqual(['1.0.0']);
  await expect.poll(states).toEqual(['1.1.0 rolled_back', '1.0.0 serving']);

  writePlugin(root, 'c', { version: '1.2.0' });
  await plugins.rescan();
  expect(await sample()).toEqual(['1.0.0', '1.2.0']);
  expect(plugins.status().plugins[0]?.rollout).toMatchObject({ state: 'running', share: 0.5 });
  await rollouts.promote('demo.echo');
  await expect.poll(states).toEqual(['1.2.0 serving', '1.1.0 rolled_back', '1.0.0 standby']);
  expect(await sample()).toEqual(['1.2.0']);
});
