import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { sleep } from '@toolyard/core/timing';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { bundledManager } from '../../test/bundled-manager.js';
import { startHost } from '../../test/start-host.js';

const MEMORY = [{ type: 'builtin', name: 'memory' }];
let globalFile: string;

beforeEach(() => {
  const home = scratchFolder();
  vi.stubEnv('TOOLYARD_HOME', home);
  mkdirSync(join(home, 'memory'));
  globalFile = join(home, 'memory', 'global.json');
});
afterEach(() => void vi.unstubAllEnvs());

test('keeps memories by project or globally, across restarts', async () => {
  const first = await bundledManager(MEMORY);
  await first.text('remember_memory', {
    category: '../build',
    data: 'Use make\n\n# twice',
    tags: ['ci'],
  });
  await first.text('remember_memory', { category: 'me', data: 'Likes tea', is_global: true });
  await first.manager.close();
  const again = await bundledManager(MEMORY, { workingDirectory: first.folder });
  expect(await again.text('retrieve_memories', { is_global: false })).toBe(
    '[../build #ci] Use make\n\n# twice',
  );
  const other = await bundledManager(MEMORY);
  expect(await other.text('retrieve_memories', { category: '*' })).toBe('[me (global)] Likes tea');
});

test('finds and removes by category, tag and text', async () => {
  const { text } = await bundledManager(MEMORY);
  for (const [category, data, ...tags] of [
    ['db', 'Port 5432', 'dev'],
    ['db', 'Port 5432', 'DEV', 'local'],
    ['db', 'Port 54321', 'prod'],
    ['web', 'Port 80', 'prod'],
    ['web', 'Behind a proxy'],
  ]) {
    await text('remember_memory', { category, data, tags });
  }
  expect(await text('retrieve_memories', { category: 'DB', tags: ['dev'] })).toBe(
    '[db #dev #local] Port 5432',
  );
  expect(await text('retrieve_memories', { query: 'proxy behind' })).toBe('[web] Behind a proxy');
  expect(await text('retrieve_memories', { limit: 1 })).toContain('1 of 4');
  const remove = (args: object) => text('remove_specific_memory', { category: 'db', ...args });
  expect(await remove({})).toMatch(/^error: Give data or tags/);
  expect(await remove({ data: 'Port' })).toMatch(/^error: 2 memories/);
  expect(await remove({ memory_content: 'Port 5432' })).toBe('Removed 1 memory.');
  expect(await remove({ category: '*', tags: ['prod'] })).toBe('Removed 2 memories.');
  expect(await text('remove_memory_category', { category: 'web' })).toBe('Removed 1 memory.');
  expect(await text('retrieve_memories')).toBe('No memories match.');
});

test('loses nothing to two processes at once, or to a kill among their writes', async () => {
  const { manager, text, folder } = await bundledManager(MEMORY);
  const killed = startHost(folder, 'remember', 'killed', 'Infinity');
  await expect.poll(() => killed.lines().length).toBeGreaterThan(0);
  const steady = startHost(folder, 'remember', 'steady', '30');
  await expect.poll(() => steady.lines().length).toBeGreaterThan(10);
  killed.child.kill('SIGKILL');
  await killed.ended;
  expect(await steady.ended).toEqual([0, null]);
  const total = async (category: string) =>
    Object((await manager.callTool('retrieve_memories', { category })).structuredContent).total;
  expect(await total('steady')).toBe(30);
  expect(await total('killed')).toBeGreaterThanOrEqual(killed.lines().length);
  expect(await text('remember_memory', { category: 'after', data: 'x' })).toContain('Remembered');
});

test.runIf(process.platform === 'linux')(
  'a host that is suspended past its lock overwrites nothing when it resumes',
  async () => {
    const { text, folder } = await bundledManager(MEMORY);
    const { child, lines, ended } = startHost(folder, 'remember', 'suspended', 'Infinity');
    await expect.poll(() => lines().length).toBeGreaterThan(0);
    const projects = join(dirname(globalFile), 'projects');
    /** Stops the host, and gives the file in its lock if that has the draft of a write. */
    async function stop(): Promise<string | undefined> {
      child.kill('SIGSTOP');
      await expect.poll(() => readFileSync(`/proc/${child.pid}/stat`, 'utf8')).toMatch(/\) T /);
      return readdirSync(projects, { recursive: true, encoding: 'utf8' })
        .map((name) => join(projects, name))
        .find((path) => dirname(path).endsWith('.lock') && statSync(path).size > 0);
    }
    let holder = await stop();
    while (!holder) {
      child.kill('SIGCONT');
      await sleep(Math.random() * 5);
      holder = await stop();
    }
    utimesSync(holder, 0, 0);
    await text('remember_memory', { category: 'other', data: 'precious' });
    const before = lines().length;
    child.kill('SIGCONT');
    await expect.poll(() => lines().length).toBeGreaterThan(before + 1);
    expect(await text('retrieve_memories', { category: 'other' })).toContain('precious');
    child.kill('SIGKILL');
    await ended;
  },
);

test('opens a stored file of version 1', async () => {
  copyFileSync(new URL('../../test/stored/memory-1.json', import.meta.url), globalFile);
  const { text } = await bundledManager(MEMORY);
  expect(await text('retrieve_memories')).toBe('[style (global) #editor] Prefers tabs');
});

test.each([
  ['{"version": 2}', /Upgrade/],
  ['{"version": 1, "memo', /not JSON/],
])('leaves the file %s alone', async (content, message) => {
  writeFileSync(globalFile, content);
  const { text } = await bundledManager(MEMORY);
  expect(await text('remember_memory', { category: 'a', data: 'b', is_global: true })).toMatch(
    message,
  );
  expect(readFileSync(globalFile, 'utf8')).toBe(content);
});

test('reads big-endian UTF-16, and leaves a file with invalid bytes alone', async () => {
  const content = '{"version":1,"memories":[{"category":"a","data":"café"}]}';
  const { text } = await bundledManager(MEMORY);
  writeFileSync(globalFile, Buffer.from(`\uFEFF${content}`, 'utf16le').swap16());
  expect(await text('retrieve_memories', {})).toContain('café');
  writeFileSync(globalFile, content, 'latin1');
  expect(await text('remember_memory', { category: 'a', data: 'b', is_global: true })).toMatch(
    /^error: .*UTF-8/,
  );
  expect(readFileSync(globalFile, 'latin1')).toBe(content);
});

test("keeps each tenant's memories apart, whatever a call's meta says", async () => {
  const { text } = await bundledManager(MEMORY);
  const acme = { caller: { id: 'a', tenant: 'acme' } };
  for (const is_global of [true, false]) {
    await text('remember_memory', { category: 'plan', data: 'Ours', is_global }, acme);
  }
  const meta = { 'toolyard/tenant': 'acme' };
  for (const caller of [{ id: 'b', tenant: 'other' }, { id: 'c' }, undefined]) {
    expect(await text('retrieve_memories', {}, { caller, meta })).toBe('No memories match.');
    await text('remove_memory_category', { category: '*' }, { caller, meta });
  }
  expect(await text('retrieve_memories', {}, acme)).toBe('[plan (global)] Ours\n[plan] Ours');
});

test('a misspelt filter removes nothing', async () => {
  const { text } = await bundledManager(MEMORY);
  await text('remember_memory', { category: 'db', data: 'Port 5432' });
  expect(await text('remove_memory_category', { category: 'db', tag: 'old' })).toMatch(/^error/);
  expect(await text('retrieve_memories')).toBe('[db] Port 5432');
});
