import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { malwareCheck } from '@toolyard/guard-malware';
import { expect, test } from 'vitest';
import { malwareRecord, type OsvRecord, startOsv } from '../../../../test-support/osv-server.js';
import { startPypiIndex } from '../../../../test-support/pypi-index.js';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { readLaunch } from '../launch/read-launch.js';
import { checkLock } from './check-lock.js';
import type { LockEntry, LockReport } from './entry.js';
import { type UpdateOptions, updateLock } from './update-lock.js';

const statuses = ({ entries }: LockReport) =>
  Object.fromEntries(entries.map(({ name, status }) => [name, status]));

/** uv stands for both tools here, as it starts much faster than npm. */
async function setUp() {
  const folder = scratchFolder();
  const index = await startPypiIndex([
    { name: 'time', dependencies: ['middle'] },
    { name: 'middle', dependencies: ['leaf'] },
    { name: 'leaf' },
    { name: 'fetch' },
    { name: 'source', buildMarker: join(folder, 'ran') },
  ]);
  const records: OsvRecord[] = [];
  const osv = await startOsv(records);
  const malware = malwareCheck({ endpoint: osv.url, cacheTtlMs: 0, timeoutMs: 60_000 });
  const path = join(folder, 'toolyard.lock');
  const configOf = (name = 'toolyard.yaml') => {
    writeFileSync(join(folder, name), '');
    return [join(folder, name)];
  };
  const entriesOf = (lines: Record<string, string>): Promise<LockEntry[]> =>
    Promise.all(
      Object.entries(lines).map(async ([name, line]) => ({
        name,
        launch: await readLaunch({ cmd: 'uvx', args: line.split(' ') }),
        env: { HOME: folder, ...index.environment },
      })),
    );
  return {
    ...{ folder, index, records, osv, path, configOf, entriesOf },
    text: () => readFileSync(path, 'utf8'),
    keys: () => Object.keys(JSON.parse(readFileSync(path, 'utf8')).trees),
    lock: async (lines: Record<string, string>, options: UpdateOptions = {}, config?: string) =>
      updateLock(await entriesOf(lines), configOf(config), { malware, ...options }),
    check: async (lines: Record<string, string>) => checkLock(await entriesOf(lines), configOf()),
  };
}

test('a plain lock keeps what is locked, and an update shows what changes', async () => {
  const { lock, check, index, text, keys } = await setUp();
  expect(statuses(await lock({ a: 'time', b: 'fetch' }))).toEqual({ a: 'added', b: 'added' });
  const first = text();
  index.publish({ name: 'middle', version: '2.0.0', dependencies: ['fetch'] });
  index.requests.length = 0;

  const renamed = { b: 'fetch', other: 'time --zone UTC' };
  expect(await lock(renamed)).toMatchObject({ changed: false });
  expect(await check({ a: 'time', c: 'leaf' })).toMatchObject({
    entries: [{ status: 'kept' }, { status: 'missing' }],
    unused: ['pypi:fetch'],
  });
  expect(index.requests).toEqual([]);

  const preview = await lock(renamed, { renews: () => true, dryRun: true });
  expect(statuses(preview)).toEqual({ b: 'kept', other: 'updated' });
  expect(preview.entries[1]?.changes).toEqual([
    { name: 'fetch', from: [], to: ['1.0.0'] },
    { name: 'leaf', from: ['1.0.0'], to: [] },
    { name: 'middle', from: ['1.0.0'], to: ['2.0.0'] },
  ]);
  expect(text()).toBe(first);

  expect(await lock({ a: 'time' })).toMatchObject({ changed: true, unused: ['pypi:fetch'] });
  expect(keys()).toEqual(['pypi:time']);
  expect(text()).not.toContain('2.0.0');
  await lock({ a: 'time' }, { renews: () => true });
  expect(text()).toContain('2.0.0');
});

test('an update says when the files of a version have changed', async () => {
  const { lock, index } = await setUp();
  await lock({ a: 'fetch' });
  index.publish({ name: 'fetch', files: { 'fetch/more.py': '' } });
  const { entries } = await lock({ a: 'fetch' }, { renews: () => true });
  expect(entries[0]?.changes).toEqual([{ name: 'fetch', from: ['1.0.0'], to: ['1.0.0'] }]);
});

test("one entry's failure loses no other's lock, nor its own", async () => {
  const { lock, check, index, text, keys } = await setUp();
  const lines = { a: 'fetch', b: 'unpublished', c: 'source', d: '--from . x' };
  const after = { a: 'added', b: 'failed', c: 'unlockable', d: 'unlockable' };
  expect(statuses(await lock(lines))).toEqual(after);
  expect(keys()).toEqual(['pypi:fetch']);
  const first = text();

  index.offline = true;
  expect(statuses(await check(lines))).toEqual({ ...after, a: 'kept', b: 'missing' });
  const { entries } = await lock(lines, { renews: () => true });
  expect(entries[0]).toMatchObject({ status: 'failed', tree: 'pypi:fetch' });
  expect(text()).toBe(first);
});

test('malware two levels down is not locked, and the report names its chain', async () => {
  const { lock, check, records, keys } = await setUp();
  records.push(malwareRecord('MAL-1', 'PyPI', 'leaf'));
  const { entries } = await lock({ a: 'time', b: 'fetch' });
  expect(entries[0]).toMatchObject({
    status: 'blocked',
    reason: expect.stringMatching(/time==1\.0\.0.*middle==1\.0\.0.*leaf==1\.0\.0/),
  });
  expect(keys()).toEqual(['pypi:fetch']);
  expect(statuses(await check({ a: 'time', b: 'fetch' }))).toEqual({ a: 'blocked', b: 'kept' });

  // The tree stays, since it is what the check at the next start goes by.
  records.push(malwareRecord('MAL-2', 'PyPI', 'fetch'));
  expect(statuses(await lock({ b: 'fetch' }))).toEqual({ b: 'blocked' });
  expect(keys()).toEqual(['pypi:fetch']);
});

test('an unknown verdict warns, and locks nothing under fail_closed', async () => {
  const { lock, osv, path } = await setUp();
  osv.down = true;
  expect(statuses(await lock({ a: 'fetch' }, { failClosed: true }))).toEqual({ a: 'blocked' });
  expect(existsSync(path)).toBe(false);
  expect((await lock({ a: 'fetch' })).entries).toMatchObject([
    { status: 'added', warnings: [expect.stringMatching(/verdict is unknown/)] },
  ]);
});

test('the configs of a folder share its lock, also when they are locked at once', async () => {
  const { lock, check, folder, keys } = await setUp();
  await Promise.all([lock({ a: 'time' }), lock({ b: 'fetch' }, {}, 'other.yaml')]);
  await lock({ a: 'time' });
  expect(keys()).toEqual(['pypi:fetch', 'pypi:time']);
  expect((await check({ a: 'time' })).unused).toEqual([]);
  rmSync(join(folder, 'other.yaml'));
  expect((await lock({ a: 'time' })).unused).toEqual(['pypi:fetch']);
});

test('a config that is merged over another keeps to the lock beside that one', async () => {
  const { lock, index, configOf, entriesOf } = await setUp();
  await lock({ a: 'fetch' });
  index.publish({ name: 'fetch', version: '2.0.0' });
  const configs = [...configOf(), join(scratchFolder(), 'personal.yaml')];
  expect(await updateLock(await entriesOf({ a: 'fetch' }), configs)).toMatchObject({
    entries: [{ status: 'kept', roots: ['fetch==1.0.0'] }],
    changed: false,
  });
});

test('a disabled entry keeps its tree, and one that cannot be read keeps all', async () => {
  const { lock, entriesOf, configOf, keys } = await setUp();
  await lock({ a: 'time', b: 'fetch' });
  const unknown: LockEntry = { name: 'b', launch: { kind: 'unknown', reason: 'Not set.' } };
  expect(await updateLock([unknown], configOf())).toMatchObject({ changed: false });
  const disabled = (await entriesOf({ a: 'time', c: 'leaf' })).map((it) => ({
    ...it,
    disabled: true,
  }));
  expect((await updateLock(disabled, configOf())).entries).toEqual([]);
  expect(keys()).toEqual(['pypi:time']);
});

test('an abort ends uv and writes nothing', async () => {
  const { lock, index, path } = await setUp();
  const controller = new AbortController();
  index.beforeAnswer = () => new Promise(() => controller.abort(new Error('Stopped.')));
  await expect(lock({ a: 'time' }, { signal: controller.signal })).rejects.toThrow('Stopped.');
  expect(existsSync(path)).toBe(false);
});

test("a tree that an enabled entry uses is never resolved with a disabled entry's index", async () => {
  const { entriesOf, configOf, text } = await setUp();
  const other = await startPypiIndex([{ name: 'fetch', version: '9.0.0' }]);
  const entries = (await entriesOf({ off: 'fetch', on: 'fetch' })).map((entry) =>
    entry.name === 'on'
      ? entry
      : { ...entry, env: { ...entry.env, ...other.environment }, disabled: true },
  );
  expect(statuses(await updateLock(entries, configOf()))).toEqual({ on: 'added' });
  expect(other.requests).toEqual([]);
  await updateLock(entries, configOf(), {
    renews: () => true,
    includes: (it) => it.name === 'off',
  });
  expect(other.requests).toEqual([]);
  expect(text()).not.toContain('9.0.0');
});
