import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { encryptedSecretStore } from '@toolyard/sdk/node';
import { Redis } from 'ioredis';
import { expect, onTestFinished, type TestContext, test } from 'vitest';
import { startRedis } from '../../../test-support/redis-server.js';
import { redisStore } from './index.js';

const key = randomBytes(32).toString('base64');

async function setUp(context: TestContext) {
  const redis = await startRedis(context);
  const store = redisStore({ url: redis.url, timeoutMs: 30_000 });
  onTestFinished(() => store.close());
  async function start(job: 'count' | 'hold', leaseMs: number) {
    const script = new URL('../test/lock-holder.mjs', import.meta.url);
    const child = fork(script, [job, redis.url, String(leaseMs)], { env: { KEY: key } });
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child, 'message');
    return child;
  }
  return { redis, start, secrets: encryptedSecretStore(store, { key }) };
}

test('Redis holds no id, name, secret or key that can be read', async (context) => {
  const { redis, secrets } = await setUp(context);
  const name = 'callers/["acme","u1@example.com",null]/credentials/CRM_TOKEN';
  const client = new Redis(redis.url);
  onTestFinished(() => client.disconnect());
  const entries = await secrets.withLock(name, async () => {
    await secrets.set(name, 'the-token');
    const names = await client.keys('*');
    return [...names, ...(await client.mget(names))].join('\n');
  });
  const decoded = entries.split('"').map((part) => Buffer.from(part, 'base64').toString('latin1'));
  expect(entries).toContain('toolyard:secrets/values/');
  for (const text of ['u1@example', 'CRM_TOKEN', 'the-token', key])
    expect(entries + decoded.join()).not.toContain(text);
});

test('a lock holds between processes', async (context) => {
  const { start, secrets } = await setUp(context);
  const children = await Promise.all([1, 2].map(() => start('count', 15_000)));
  for (const child of children) child.send('go');
  await Promise.all(children.map((child) => once(child, 'exit')));
  expect(await secrets.get('u1/n')).toBe('40');
});

test('the lock of a process that died is taken over', async (context) => {
  const { start, secrets } = await setUp(context);
  (await start('hold', 500)).kill('SIGKILL');
  expect(await secrets.withLock('u1/lock', async () => 'mine')).toBe('mine');
});

test('a holder that was stalled cannot undo what the next one wrote', async (context) => {
  if (process.platform === 'win32') context.skip();
  const { start, secrets } = await setUp(context);
  const stalled = await start('hold', 500);
  stalled.kill('SIGSTOP');
  await secrets.withLock('u1/lock', () => secrets.set('u1/token', 'fresh'));
  stalled.kill('SIGCONT');
  stalled.send('go');
  expect((await once(stalled, 'message'))[0]).toContain('took over the lock');
  expect(await secrets.get('u1/token')).toBe('fresh');
});

test('an outage is an error, and replicas agree again once Redis is back empty', async (context) => {
  const { redis, secrets } = await setUp(context);
  await secrets.set('u1/token', 'one');
  await redis.stop();
  await expect(secrets.get('u1/token')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await redis.start();
  await expect.poll(() => secrets.set('u1/token', 'two'), { timeout: 20_000 }).toBeUndefined();
  const store = redisStore({ url: redis.url, timeoutMs: 30_000 });
  onTestFinished(() => store.close());
  expect(await encryptedSecretStore(store, { key }).get('u1/token')).toBe('two');
});
