import { fork } from 'node:child_process';
import { once } from 'node:events';
import { inspect } from 'node:util';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../../../test-support/redis-server.js';
import { type RedisStoreOptions, redisStore } from './redis-store.js';

function open(options: RedisStoreOptions) {
  const store = redisStore(options);
  onTestFinished(() => store.close());
  return store;
}

test('values are set, updated and deleted, apart for each prefix', async (context) => {
  const { url } = await startRedis(context);
  const store = open({ url });
  for (const value of [{ version: 1, text: '名😀\n' }, '', 0, null, []]) {
    await store.set('key', value);
    expect(await store.update('key', (current) => [current])).toEqual([value]);
    expect(await store.get('key')).toEqual([value]);
  }
  expect(await open({ url, prefix: 'other:' }).get('key')).toBeUndefined();
  const refuse = () => {
    throw new Error('Refused.');
  };
  await expect(store.update('key', refuse)).rejects.toThrow(/^Refused\.$/);
  expect(await store.get('key')).toEqual([[]]);
  await store.update('key', () => undefined);
  await store.set('second', 1);
  await store.delete('second');
  expect([await store.get('key'), await store.get('second')]).toEqual([undefined, undefined]);
  await store.close();
  await expect(store.get('key')).rejects.toThrow('closed');
});

test('values expire, unless they were written again without a lifetime', async (context) => {
  const store = open(await startRedis(context));
  await store.set('kept', 1, { ttlMs: 30 });
  await store.update('kept', () => 2);
  await store.set('long', 1, { ttlMs: 3_600_000 });
  await store.set('a', 1, { ttlMs: 50.5 });
  await store.update('b', () => 1, { ttlMs: 50 });
  const all = () => Promise.all(['kept', 'long', 'a', 'b'].map((key) => store.get(key)));
  await expect.poll(all).toEqual([2, 1, undefined, undefined]);
});

test('four processes that update one key at once lose nothing, and exit unclosed', async (context) => {
  const { url } = await startRedis(context);
  const script = new URL('../test/count-up.mjs', import.meta.url);
  const children = [1, 2, 3, 4].map(() => fork(script, [url, '200'], { execArgv: [] }));
  onTestFinished(() => {
    for (const child of children) child.kill();
  });
  const exits = children.map((child) => once(child, 'exit'));
  await Promise.all(children.map((child) => once(child, 'message')));
  for (const child of children) child.send('begin');
  expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0, 0, 0]);
  expect(await open({ url }).get('count')).toBe(800);
});

test('it fails without waiting while Redis is down, and recovers when it is back', async (context) => {
  const redis = await startRedis(context);
  const store = open({ url: redis.url, timeoutMs: 3_600_000 });
  await store.set('key', 1);
  await redis.stop();
  await expect(store.update('key', () => 2)).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining(`Redis at ${new URL(redis.url).host}`),
  });
  await expect(open(redis).get('key')).rejects.toThrow('ECONNREFUSED');
  await redis.start();
  await expect.poll(() => store.update('key', (current) => current ?? 'anew')).toBe('anew');
});

test('a Redis that hangs is given up on, and used again when it answers', async (context) => {
  const redis = await startRedis(context);
  const store = open({ url: redis.url, timeoutMs: 200 });
  await expect.poll(() => store.update('key', () => 1)).toBe(1);
  redis.freeze(true);
  await expect(store.get('key')).rejects.toThrow('no answer in 200 ms');
  redis.freeze(false);
  await expect.poll(() => store.get('key')).toBe(1);
});

test('a password is used, and never shows in an error', async (context) => {
  const { url } = await startRedis(context, ['--requirepass', 'p@ss/word']);
  const as = (password: string, path = '') =>
    open({ url: url.replace('//', `//:${password}@`) + path });
  expect(await as('p%40ss%2Fword', '/3').update('key', () => 1)).toBe(1);
  const error = await as('mistaken')
    .get('key')
    .catch((thrown) => thrown);
  expect(inspect(error, { depth: 9 })).toContain('WRONGPASS');
  expect(inspect(error, { depth: 9 })).not.toContain('mistaken');
  await expect(as('p%40ss%2Fword', '/99').get('key')).rejects.toThrow('out of range');
  expect(() => redisStore({ url: 'http://:mistaken@localhost' })).toThrow(/^The Redis URL must/);
});

test('a value that is not JSON is reported and left alone', async (context) => {
  const { url } = await startRedis(context);
  const raw = new Redis(url);
  onTestFinished(() => raw.disconnect());
  await raw.set('toolyard:key', 'plain text');
  await expect(open({ url }).update('key', () => 1)).rejects.toThrow('does not hold JSON');
  expect(await raw.get('toolyard:key')).toBe('plain text');
});
