import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { memoryStore, type Store } from '@toolyard/core';
import { expect, test, vi } from 'vitest';
import { encryptedSecretStore } from '../index.js';

const newKey = () => randomBytes(32).toString('base64');
const [A, B, C] = [newKey(), newKey(), newKey()];
const wrongKey = { code: 'CONFIG_INVALID', message: expect.stringContaining('is not the one') };

/** A store that can be looked into. */
function setUp() {
  const inner = memoryStore();
  const names = new Set<string>();
  const store: Store = {
    ...inner,
    update(name, change, options) {
      names.add(name);
      return inner.update(name, change, options);
    },
  };
  return {
    store,
    withKeys: (...key: string[]) => encryptedSecretStore(store, { key }),
    values: () => [...names].filter((name) => name.startsWith('secrets/values/')),
    dump: () => Promise.all([...names].map(async (name) => [name, await store.get(name)])),
  };
}

test('any text is kept under any key, and keys that only look alike stay apart', async () => {
  const { withKeys } = setUp();
  const texts = ['', 'a/b', '"', '\ud800', '\ud801', 'é', 'e\u0301', '\0', 'x'.repeat(100_000)];
  for (const text of texts) await withKeys(A).set(text, text);
  for (const text of texts) expect(await withKeys(`${A}\n`).get(text)).toBe(text);
  await withKeys(A).delete('a/b');
  expect(await withKeys(A).get('a/b')).toBeUndefined();
});

test("an entry that was changed, or copied to another's name, is an error until it is set again", async () => {
  const { store, withKeys, values } = setUp();
  const secrets = withKeys(A);
  await secrets.set('u1', 'one');
  await secrets.set('u2', 'two');
  const [first = '', second = ''] = values();
  const stored = Object(await store.get(first));
  await store.set(second, stored);
  await expect(secrets.get('u2')).rejects.toThrow('copied from another');
  for (const damaged of [{ ...stored, data: stored.data.slice(4) }, { ...stored, data: '' }, 7]) {
    await store.set(first, damaged);
    await expect(secrets.get('u1')).rejects.toThrow('is damaged');
  }
  await secrets.set('u1', 'again');
  expect(await secrets.get('u1')).toBe('again');
  await store.set(first, { version: 2 });
  await expect(secrets.set('u1', 'x')).rejects.toThrow('from a later release');
});

test.for([
  '',
  'hunter2',
  'correct horse battery staple, and some More words',
  'a'.repeat(64),
  '0123456789abcdef'.repeat(4),
  randomBytes(16).toString('hex'),
  randomBytes(24).toString('base64'),
  'change-me-to-a-long-random-string-before-going-live',
])('weak key %# is refused with the command that makes a good one', (key) => {
  expect(() => setUp().withKeys(key)).toThrow('openssl rand -base64 32');
  expect(() => setUp().withKeys(A, key)).toThrow('Secret key 2 of the list');
});

test.for(['hex', 'base64', 'base64url'] as const)('random keys in %s are taken', (encoding) => {
  const { withKeys } = setUp();
  for (let i = 0; i < 200; i++)
    expect(() => withKeys(randomBytes(32 + (i % 33)).toString(encoding))).not.toThrow();
});

test('a wrong key is an error for every operation, and changes nothing', async () => {
  const { withKeys, dump } = setUp();
  expect(await withKeys(B).get('u1')).toBeUndefined();
  await withKeys(A).set('u1', 'one');
  const before = await dump();
  const wrong = withKeys(B);
  await expect(wrong.get('u1')).rejects.toMatchObject(wrongKey);
  await expect(wrong.get('absent')).rejects.toMatchObject(wrongKey);
  await expect(wrong.set('u1', 'two')).rejects.toMatchObject(wrongKey);
  await expect(wrong.delete('u1')).rejects.toMatchObject(wrongKey);
  await expect(wrong.withLock('u1', async () => 1)).rejects.toMatchObject(wrongKey);
  expect(await dump()).toEqual(before);
});

test('of two keys that meet an empty store at once, one wins', async () => {
  const { withKeys } = setUp();
  const outcomes = await Promise.allSettled([A, B].map((key) => withKeys(key).set('u1', key)));
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test('keys rotate while replicas differ, and an old key can then be dropped', async () => {
  const { withKeys, dump } = setUp();
  const [oldest, old, next] = [withKeys(A), withKeys(A, B), withKeys(B, A)];
  await oldest.set('untouched', 'one');
  await next.set('fresh', 'two');
  const before = await dump();
  for (const replica of [old, next, old, next, withKeys(B)])
    expect([await replica.get('untouched'), await replica.get('fresh')]).toEqual(['one', 'two']);
  await expect(oldest.get('fresh')).rejects.toThrow('a key that this process lacks');
  await expect(oldest.set('fresh', 'x')).rejects.toThrow('a key that this process lacks');
  expect(await dump()).toEqual(before);

  await withKeys(C, B).get('anything');
  expect([await withKeys(C).get('untouched'), await withKeys(C).get('fresh')]).toEqual([
    'one',
    'two',
  ]);
});

test('a key that a rotation left out can be added later', async () => {
  const { withKeys } = setUp();
  await withKeys(A).set('a', 'one');
  await withKeys(B, A).set('b', 'two');
  await expect(withKeys(C, A).get('b')).rejects.toThrow('lacks');
  await withKeys(C, B).get('b');
  expect(await withKeys(C).get('b')).toBe('two');
});

test('a running process puts back an evicted record of keys, and no secret is lost', async () => {
  const { store, withKeys } = setUp();
  await withKeys(A).set('u1', 'one');
  const running = withKeys(B, A);
  await running.get('u1');
  await store.delete('secrets/keys');
  expect(await running.get('u1')).toBe('one');
  expect(await withKeys(B).get('u1')).toBe('one');
});

test('a flush in the middle of a rotation does not turn it round', async () => {
  const { store, withKeys, dump } = setUp();
  const [behind, ahead] = [withKeys(A, B), withKeys(B, A)];
  await behind.set('u1', 'flushed');
  await ahead.get('u1');
  for (const [name] of await dump()) await store.delete(String(name));
  await ahead.set('u1', 'one');
  await behind.set('u2', 'two');
  await ahead.get('u2');
  expect([await withKeys(B).get('u1'), await withKeys(B).get('u2')]).toEqual(['one', 'two']);
  await expect(withKeys(A).get('u1')).rejects.toThrow('a key that this process lacks');
});

test('work whose lock was evicted, and taken by nobody, still saves its secret', async () => {
  const { store, withKeys, dump } = setUp();
  const secrets = withKeys(A);
  await secrets.withLock('u1/lock', async () => {
    const [lock] = (await dump()).find(([name]) => String(name).includes('/locks/')) ?? [];
    for (const name of [`${lock}`, `${lock}/last`]) await store.delete(name);
    await secrets.set('u1/token', 'refreshed');
  });
  expect(await secrets.get('u1/token')).toBe('refreshed');
});

test('a lock holds across a rotation, is renewed, and is waited for only so long', async ({
  onTestFinished,
}) => {
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
  });
  onTestFinished(() => void vi.useRealTimers());
  const { withKeys } = setUp();
  const holder = withKeys(A);
  let release = () => {};
  const held = holder.withLock('k', () => new Promise<void>((resolve) => (release = resolve)));
  await vi.advanceTimersByTimeAsync(1);
  const waiting = Promise.allSettled(
    [holder, withKeys(B, A)].map((one) => one.withLock('k', async () => 1)),
  );
  await vi.advanceTimersByTimeAsync(62_000);
  const tooLong = { reason: { code: 'UNAVAILABLE', message: expect.stringContaining('60 s') } };
  expect(await waiting).toMatchObject([tooLong, tooLong]);
  release();
  await held;
  await expect(holder.withLock('k', () => Promise.reject(new Error('own')))).rejects.toThrow('own');
  expect(await withKeys(B).withLock('k', async () => 1)).toBe(1);
});

test('what version 1 stored opens', async () => {
  const file = new URL('../../../test/stored/encrypted-secrets.v1.json', import.meta.url);
  const { key, entries } = JSON.parse(readFileSync(file, 'utf8'));
  const { store, withKeys } = setUp();
  for (const [name, value] of Object.entries(entries)) await store.set(name, value);
  const secrets = withKeys(key);
  expect([await secrets.get('before'), await secrets.get('after')]).toEqual(['one', 'two']);
});
