import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { fileSecretStore, fileStore, updateFile, writeFileAtomic } from '../index.js';

const WRITER = fileURLToPath(new URL('../../../test/halting-writer.mjs', import.meta.url));

function startWriter(job: string, folder: string, call = 'rename', nth = 0, signal = '') {
  const child = spawn(process.execPath, [WRITER, job, folder, call, String(nth), signal]);
  onTestFinished(() => void child.kill('SIGKILL'));
  let said = '';
  child.stdout.on('data', (chunk) => {
    said += chunk;
  });
  return { child, ended: once(child, 'close').then(([code]) => ({ code, said })) };
}

/** Stops a writer, and makes its locks as old as a long suspension would. */
async function suspend(job: string, folder: string, call: string, nth: number) {
  const { child, ended } = startWriter(job, folder, call, nth, 'SIGSTOP');
  await once(child.stdout, 'data');
  await expect.poll(() => fs.readFileSync(`/proc/${child.pid}/stat`, 'utf8')).toMatch(/\) T /);
  for (const lock of fs.readdirSync(folder).filter((name) => name.endsWith('.lock')))
    for (const name of fs.readdirSync(join(folder, lock)))
      fs.utimesSync(join(folder, lock, name), 0, 0);
  return () => {
    child.kill('SIGCONT');
    return ended;
  };
}

/** The first rename takes the lock, and the second commits. */
const killBeforeCommit = (job: string, folder: string) =>
  startWriter(job, folder, 'rename', job === 'file' ? 1 : 2, 'SIGKILL').ended;

const filesWith = (folder: string, text: string) =>
  fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const path = join(folder, name);
    return fs.statSync(path).isFile() && fs.readFileSync(path, 'utf8').includes(text);
  });

function draftOfRelease1(folder: string, text: string): string {
  const path = join(folder, `.${randomUUID()}.tmp`);
  fs.writeFileSync(path, text);
  return path;
}

const onLinux = test.runIf(process.platform === 'linux');
const append = (list: unknown) => [...(Array.isArray(list) ? list : []), 'parent'];

onLinux.for([
  ['append', 'open', 1, ['first', 'parent', 'child']],
  ['append', 'rename', 2, ['first', 'parent', 'child']],
  ['takeFirst', 'symlink', 1, ['parent']],
  ['takeFirst', 'rename', 2, ['parent']],
] as const)('%s, suspended at %s %i, begins again', async ([job, call, nth, list]) => {
  const folder = scratchFolder();
  const store = fileStore(folder);
  await store.set('list', ['first']);
  const resume = await suspend(job, folder, call, nth);
  await store.update('list', append);
  expect((await resume()).code).toBe(0);
  expect(await store.get('list')).toEqual(list);
  expect(fs.readdirSync(folder)).toHaveLength(1);
});

onLinux('a secret that was saved during a suspension is kept', async () => {
  const folder = scratchFolder();
  const secrets = fileSecretStore(join(folder, 'secrets.json'));
  const resume = await suspend('secret', folder, 'rename', 2);
  await secrets.set('PARENT', 'kept');
  await resume();
  expect(await Promise.all(['PARENT', 'CHILD'].map(secrets.get))).toEqual(['kept', 'hunter2']);
});

onLinux.for([3, 4])("work that lost a secret's lock at rename %i saves nothing", async (nth) => {
  const folder = scratchFolder();
  const secrets = fileSecretStore(join(folder, 'secrets.json'));
  const resume = await suspend('token', folder, 'rename', nth);
  await secrets.withLock('TOKEN', () => secrets.set('TOKEN', 'fresh'));
  expect(await resume()).toEqual({ code: 1, said: expect.stringContaining('took over the lock') });
  expect(await secrets.get('TOKEN')).toBe('fresh');
});

onLinux('a suspended holder that could still write keeps its lock, and is named', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'file');
  const resume = await suspend('unfenced', folder, 'open', 1);
  const change = () => updateFile(file, (bytes) => `${bytes} parent`);
  vi.useFakeTimers({ toFake: ['Date'] });
  const clock = setInterval(() => vi.setSystemTime(Date.now() + 20_000), 5);
  const error = await change().catch((thrown) => thrown);
  clearInterval(clock);
  vi.useRealTimers();
  expect(error?.message).toMatch(/Process \d+ is suspended/);
  await Promise.all([change(), resume()]);
  expect(fs.readFileSync(file, 'utf8')).toBe('child parent');
});

test('a frozen writer of release 1 on another machine loses its draft with its lock', async () => {
  const folder = scratchFolder();
  const holder = join(folder, 'file.lock', `7@elsewhere@${randomUUID()}`);
  fs.mkdirSync(join(folder, 'file.lock'));
  fs.writeFileSync(holder, '');
  fs.utimesSync(holder, 0, 0);
  draftOfRelease1(folder, 'stale');
  await updateFile(join(folder, 'file'), () => 'new');
  expect(fs.readdirSync(folder)).toEqual(['file']);
});

test('deleting a secret removes the drafts of killed writers, of release 1 too', async () => {
  const folder = scratchFolder();
  await killBeforeCommit('secret', folder);
  draftOfRelease1(folder, '{\n  "version": 1,\n  "secrets": {\n    "CHILD": "hunter2');
  expect(filesWith(folder, 'hunter2')).toHaveLength(2);
  await fileSecretStore(join(folder, 'secrets.json')).delete('CHILD');
  expect(fs.readdirSync(folder)).toEqual([]);
});

test('a fresh draft of release 1 stays while another file is being written', async () => {
  const folder = scratchFolder();
  await updateFile(join(folder, 'other'), async () => {
    const draft = draftOfRelease1(folder, '{"version":1}');
    await updateFile(join(folder, 'file'), () => 'new');
    expect(fs.existsSync(draft)).toBe(true);
    return undefined;
  });
});

test("a store removes what was left of other keys' writes", async () => {
  const folder = scratchFolder();
  await killBeforeCommit('append', folder);
  fs.utimesSync(draftOfRelease1(folder, 'child'), 0, 0);
  expect(filesWith(folder, 'child')).toHaveLength(2);
  await fileStore(folder).set('other', 1);
  await expect.poll(() => fs.readdirSync(folder)).toHaveLength(1);
});

test("an atomic write removes abandoned drafts, and nothing of the user's", async () => {
  const folder = scratchFolder();
  await killBeforeCommit('file', folder);
  fs.utimesSync(draftOfRelease1(folder, 'hunter2'), 0, 0);
  draftOfRelease1(folder, 'in use');
  fs.writeFileSync(join(folder, '.notes.tmp'), 'in use');
  fs.utimesSync(join(folder, '.notes.tmp'), 0, 0);
  expect(filesWith(folder, 'hunter2')).toHaveLength(2);
  await writeFileAtomic(join(folder, 'other'), '');
  expect(filesWith(folder, 'hunter2')).toEqual([]);
  expect(filesWith(folder, 'in use')).toHaveLength(2);
});

onLinux('a writer whose draft was removed during its suspension writes again', async () => {
  const folder = scratchFolder();
  const resume = await suspend('file', folder, 'rename', 1);
  for (const name of fs.readdirSync(folder)) fs.utimesSync(join(folder, name), 0, 0);
  await writeFileAtomic(join(folder, 'other'), '');
  expect(fs.readdirSync(folder)).toEqual(['other']);
  await resume();
  expect(filesWith(folder, 'hunter2')).toEqual(['file']);
});

test('neither a write nor the end of a process waits for the sweep', async () => {
  const folder = scratchFolder();
  const expired = JSON.stringify({ version: 1, expiresAt: 1, value: 1 });
  const entries = () => fs.readdirSync(folder).filter((name) => name.endsWith('.json')).length;
  for (let index = 0; index < 60; index++)
    fs.writeFileSync(join(folder, `${String(index).padStart(40, '0')}.json`), expired);
  expect((await startWriter('expiring', folder).ended).code).toBe(0);
  expect(entries()).toBeGreaterThan(40);
  fs.utimesSync(join(folder, 'swept'), 0, 0);
  await fileStore(folder).set('key', 2, { ttlMs: 600_000 });
  expect(entries()).toBeGreaterThan(40);
  await expect.poll(() => fs.readdirSync(folder)).toHaveLength(2);
});
