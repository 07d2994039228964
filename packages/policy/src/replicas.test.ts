import { redisStore } from '@toolyard/store-redis';
import { expect, onTestFinished, test } from 'vitest';
import { startRedis } from '../../../test-support/redis-server.js';
import { outcome, text, yard } from '../test/yard.js';
import { createPolicy } from './create-policy.js';

async function replica(url: string, section: unknown, t = async () => text('old')) {
  const store = redisStore({ url });
  onTestFinished(() => store.close());
  const { middleware, rollouts } = createPolicy(section);
  const made = await yard({ middleware, store }, { old: { t }, new: { t: () => text('new') } });
  const call = (id = 'a') => outcome(made.manager.callTool('old__t', {}, { caller: { id } }));
  const answer = async () => (await made.manager.callTool('old__t')).content[0]?.text;
  return { ...made, rollouts, call, answer };
}

test('two replicas admit one rate between them', async (context) => {
  const { url } = await startRedis(context);
  const section = { quotas: [{ rate: 100, window: 864_000 }] };
  const [a, b] = [await replica(url, section), await replica(url, section)];
  const outcomes: string[] = [];
  for (let i = 0; i < 40; i++)
    outcomes.push(...(await Promise.all([a.call(), b.call(), a.call(), b.call()])));
  expect(outcomes.filter((each) => each === 'ok')).toHaveLength(100);
});

test('two replicas share slots, and a busy one does not starve the other', async (context) => {
  const { url } = await startRedis(context);
  let [running, peak, busy] = [0, 0, true];
  const t = async () => {
    peak = Math.max(peak, ++running);
    await new Promise((resolve) => setImmediate(resolve));
    running--;
    return text('old');
  };
  const section = { quotas: [{ concurrency: 2, max_wait: 50 }] };
  const [a, b] = [await replica(url, section, t), await replica(url, section, t)];
  const load = Array.from({ length: 6 }, async () => {
    while (busy) expect(await a.call()).toBe('ok');
  });
  await expect.poll(() => peak).toBe(2);
  const outcomes = await Promise.all(Array.from({ length: 8 }, () => b.call()));
  busy = false;
  await Promise.all(load);
  expect(new Set(outcomes)).toEqual(new Set(['ok']));
  expect(peak).toBe(2);
});

test('while Redis is down a quota holds locally or refuses, and is shared again after', async (context) => {
  const redis = await startRedis(context);
  const rule = { per: 'caller', rate: 1, window: 3600 };
  const lenient = await replica(redis.url, { quotas: [rule] });
  const strict = await replica(redis.url, { quotas: [{ ...rule, on_store_error: 'refuse' }] });
  await redis.stop();
  expect([await lenient.call(), await lenient.call()]).toEqual(['ok', 'QUOTA_EXCEEDED']);
  expect(lenient.warnings.filter((text) => text.includes('Quotas are not shared'))).toHaveLength(1);
  expect(await strict.call()).toBe('UNAVAILABLE');

  await redis.start();
  let id = 0;
  const both = async () => [await strict.call(`${++id}`), await lenient.call(`${id}`)];
  await expect.poll(both).toEqual(['ok', 'QUOTA_EXCEEDED']);
});

test('replicas share a rollout, and a rollback outlasts the loss of Redis', async (context) => {
  const redis = await startRedis(context);
  const section = { rollouts: { trial: { stable: 'old', candidate: 'new', share: 0 } } };
  const [a, b] = [await replica(redis.url, section), await replica(redis.url, section)];
  await Promise.all([a.call(), b.call()]);
  await expect.poll(() => a.rollouts.status()[0]?.stable.calls).toBe(2);
  await a.rollouts.promote('trial');
  await expect.poll(b.answer).toBe('new');

  await redis.stop();
  expect(await b.answer()).toBe('new');
  await expect(a.rollouts.rollBack('trial')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(await a.answer()).toBe('old');
  await redis.start();
  await expect.poll(b.answer).toBe('old');
});
