import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../../test-support/scratch.js';
import { fileSecretStore, fileStore, withFileLock, writeFileAtomic } from '../index.js';

const fixture = (name: string) => fileURLToPath(new URL(`../../../test/${name}`, import.meta.url));
const modeOf = (path: string) => fs.statSync(path).mode & 0o777;
const GREETING_FILE = '18f6b0200b6fd32ce4e85b6c841f72247964195b.json';

test('a store keeps any key apart from the others, also after reopening', async () => {
  const folder = join(scratchFolder(), 'new');
  const keys = ['a', 'A', '../a', '', 'k'.repeat(5000)];
  await Promise.all(keys.map((key, index) => fileStore(folder).set(key, index)));
  await fileStore(folder).delete('A');
  expect(await Promise.all(keys.map((key) => fileStore(folder).get(key)))).toEqual([
    0,
    undefined,
    2,
    3,
    4,
  ]);
  expect(fs.readdirSync(folder)).toHaveLength(4);
});

test('an update that throws changes nothing', async () => {
  const store = fileStore(scratchFolder());
  await store.set('key', 1);
  await expect(store.update('key', () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
  expect(await store.update('key', (value) => Number(value) + 1)).toBe(2);
});

test('an expired value is gone, and its file is swept away', async () => {
  const folder = scratchFolder();
  const store = fileStore(folder);
  await store.set('kept', 1, { ttlMs: 600_000 });
  await store.set('brief', 2, { ttlMs: 1 });
  await expect.poll(() => store.get('brief')).toBeUndefined();
  fs.utimesSync(join(folder, 'swept'), 0, 0);
  await store.set('kept', 3, { ttlMs: 600_000 });
  await expect
    .poll(() => fs.readdirSync(folder).filter((name) => name !== 'swept'))
    .toHaveLength(1);
  expect(await store.get('kept')).toBe(3);
});

test('processes that write at once lose no update', async () => {
  const folder = scratchFolder();
  const count = () =>
    promisify(execFile)(process.execPath, [fixture('store-user.mjs'), 'count', folder]);
  await Promise.all([count(), count(), count()]);
  expect(await fileStore(folder).get('count')).toBe(45);
  expect(await fileSecretStore(join(folder, 'secrets.json')).get('count')).toBe('45');
});

test('the lock of a killed process is taken over, by one waiter at a time', async () => {
  const folder = scratchFolder();
  const holder = spawn(process.execPath, [fixture('store-user.mjs'), 'hold', folder]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  const order: string[] = [];
  const waiters = [1, 2, 3].map(() =>
    withFileLock(join(folder, 'thing'), async () => {
      order.push('in');
      await fs.promises.readdir(folder);
      order.push('out');
    }),
  );
  holder.kill('SIGKILL');
  await Promise.all(waiters);
  expect(order.join()).toBe('in,out,in,out,in,out');
  expect(fs.readdirSync(folder)).toEqual([]);
});

test('secrets are private, and any name is a key', async () => {
  const folder = join(scratchFolder(), 'home');
  const secrets = fileSecretStore(join(folder, 'secrets.json'));
  await secrets.set('__proto__', 'a\nb');
  await secrets.set('gone', 'c');
  await secrets.delete('gone');
  expect(await Promise.all(['__proto__', 'gone', 'toString'].map(secrets.get))).toEqual([
    'a\nb',
    undefined,
    undefined,
  ]);
  expect([modeOf(folder), modeOf(join(folder, 'secrets.json'))]).toEqual([0o700, 0o600]);
});

test.for(['utf8', 'utf16le'] as const)(
  'version 1 of each format opens, also as %s with a BOM',
  async (encoding) => {
    const folder = scratchFolder();
    const copy = (sample: string, name: string) =>
      fs.writeFileSync(
        join(folder, name),
        `\uFEFF${fs.readFileSync(fixture(`stored/${sample}`))}`,
        encoding,
      );
    copy('store-entry.v1.json', GREETING_FILE);
    copy('secrets.v1.json', 'secrets.json');
    expect(await fileStore(folder).get('greeting')).toEqual({ version: 1, text: 'hello' });
    expect(await fileSecretStore(join(folder, 'secrets.json')).get('SAMPLE_KEY')).toBe(
      'sample value',
    );
  },
);

test.for([
  ['{"version":1,"secrets":{"A":hunter2}}', /not valid JSON/],
  ['{"A":"hunter2"}', /no `version`/],
  ['{"version":2,"vault":"hunter2"}', /format version 2/],
] as const)('%s is reported without its text, and never overwritten', async ([content, reason]) => {
  const folder = scratchFolder();
  const file = join(folder, GREETING_FILE);
  fs.writeFileSync(file, content);
  for (const store of [fileStore(folder), fileSecretStore(file)]) {
    const error = await store.set('greeting', 'new').catch((thrown) => thrown);
    expect(error.message).toMatch(reason);
    expect(error.message).not.toContain('hunter2');
  }
  expect(fs.readFileSync(file, 'utf8')).toBe(content);
});

test('a file with invalid bytes is reported, and never overwritten', async () => {
  const file = join(scratchFolder(), 'secrets.json');
  const content = Buffer.from('{"version":1,"secrets":{"A":"café"}}', 'latin1');
  fs.writeFileSync(file, content);
  await expect(fileSecretStore(file).get('A')).rejects.toThrow('not valid UTF-8');
  await expect(fileSecretStore(file).set('B', 'new')).rejects.toThrow('not valid UTF-8');
  expect(fs.readFileSync(file)).toEqual(content);
});

test('an atomic write goes through a link, keeps the mode and leaves no draft', async () => {
  const folder = scratchFolder();
  const [real, link] = [join(folder, 'real'), join(folder, 'link')];
  await writeFileAtomic(real, 'old', { mode: 0o751 });
  fs.symlinkSync(real, link);
  await writeFileAtomic(link, 'new');
  expect([fs.readFileSync(real, 'utf8'), modeOf(real)]).toEqual(['new', 0o751]);
  expect(fs.readdirSync(folder)).toEqual(['link', 'real']);
});
