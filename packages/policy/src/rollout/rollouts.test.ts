import { memoryStore, type ToolResult } from '@toolyard/core';
import { expect, test, vi } from 'vitest';
import { storedSample, text, yard } from '../../test/yard.js';
import { createPolicy } from '../create-policy.js';
import type { RolloutSpec } from './rollout-spec.js';
import { rollouts } from './rollouts.js';

const spec = { name: 'trial', stable: 'old', candidate: 'new' };
const failed: ToolResult = { ...text('failed'), isError: true };
const sides = { old: () => text('old'), new: () => text('new') };

async function trial(more: Partial<RolloutSpec> = {}, run = sides, store = memoryStore()) {
  const canary = rollouts([{ ...spec, ...more }]);
  const made = await yard(
    { middleware: [canary], store },
    { old: { t: run.old, dropped: run.old }, new: { t: run.new, added: run.new } },
  );
  const ask = async (id: string, tool = 'old__t') =>
    (await made.manager.callTool(tool, {}, { caller: { id } })).content[0]?.text;
  const names = async () => (await made.manager.listTools()).map(({ name }) => name);
  return { ...made, canary, ask, names, status: () => canary.status()[0] };
}

/** Lehmer's generator, with its first outputs dropped since they follow the seed. */
function seeded(seed: number): () => number {
  let state = seed * 7919 + 1;
  const next = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  for (let i = 0; i < 10; i++) next();
  return next;
}

/** Of 200 seeded runs, how many end in a rollback within so many of the candidate's calls. */
async function rollbacks(share: number, stableRate: number, candidateRate: number, calls: number) {
  let count = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const random = seeded(seed);
    let [served, rolledBack] = [0, false];
    const { ask, canary, manager } = await trial(
      { share },
      {
        old: () => (random() < stableRate ? failed : text('old')),
        new: () => (++served && random() < candidateRate ? failed : text('new')),
      },
    );
    canary.onChange(({ state }) => {
      rolledBack = state === 'rolled_back';
    });
    while (!rolledBack && served < calls) await ask(`caller-${Math.floor(random() * 1000)}`);
    count += Number(rolledBack);
    await manager.close();
  }
  return count;
}

test.for([0.1, 0.5])(
  'at a share of %d, 20 errors in 100 against 2 are always rolled back within 200 calls',
  async (share) => {
    expect(await rollbacks(share, 0.02, 0.2, 200)).toBe(200);
  },
);

test.for([
  [0.1, 0.02],
  [0.5, 0.2],
] as const)(
  'at a share of %d, an equal candidate (error rate %d) is rolled back in under 10 of 200 runs',
  async ([share, rate]) => {
    expect(await rollbacks(share, rate, rate, share * 2000)).toBeLessThan(10);
  },
);

test('callers stick to a side, in about the share, also when the share grows', async () => {
  const { ask, canary, status } = await trial({ share: 0.2 });
  const ids = Array.from({ length: 1000 }, (_, index) => `user-${index}`);
  const first = await Promise.all(ids.map((id) => ask(id)));
  expect(await Promise.all(ids.map((id) => ask(id)))).toEqual(first);
  const chosen = ids.filter((_, index) => first[index] === 'new');
  expect(Math.abs(chosen.length - 200)).toBeLessThan(40);
  expect(status()?.candidate).toMatchObject({
    calls: chosen.length * 2,
    successRate: 1,
    p95Ms: expect.any(Number),
  });
  canary.start({ ...spec, share: 0.5 });
  expect(new Set(await Promise.all(chosen.map((id) => ask(id))))).toEqual(new Set(['new']));
});

test('promote, roll back, reset and end change who answers and what is listed', async () => {
  const { ask, canary, names, manager } = await trial({ share: 0 });
  expect(await names()).toEqual(['old__dropped', 'old__t']);
  await expect(ask('a', 'new__t')).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
  await canary.promote('trial');
  expect((await manager.callTool('old__t'))._meta).toEqual({
    'toolyard/served_by': { tool: 'new__t', reason: 'rollout' },
  });
  expect(await ask('a', 'old__dropped')).toBe('old');
  expect(await names()).toEqual(['new__added', 'old__dropped', 'old__t']);
  expect(await canary.rollBack('trial', 'too costly')).toMatchObject({
    state: 'rolled_back',
    reason: 'too costly',
  });
  expect([await ask('a'), await names()]).toEqual(['old', ['old__dropped', 'old__t']]);
  expect(await canary.reset('trial')).toMatchObject({ state: 'running', candidate: { calls: 0 } });
  await canary.end('trial');
  expect(await names()).toHaveLength(4);
  await expect(canary.promote('trial')).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('a candidate that is down costs no call, and is rolled back', async () => {
  const { ask, manager, status, warnings } = await trial({ share: 1 });
  await manager.disableExtension('new');
  for (let i = 0; i < 25; i++) expect(await ask('a')).toBe('old');
  expect(status()).toMatchObject({
    state: 'rolled_back',
    candidate: { errors: { UNAVAILABLE: 20 } },
  });
  expect(warnings).toEqual([expect.stringContaining('trial was rolled back')]);
});

test('a candidate that goes bad after a long good run is caught', async () => {
  let served = 0;
  const run = { ...sides, new: () => (++served > 5000 && served % 4 === 0 ? failed : text('new')) };
  const { ask, status } = await trial({ share: 0.5 }, run);
  for (let i = 0; i < 10_600; i++) await ask(`${i}`);
  expect(status()?.state).toBe('rolled_back');
  expect(served).toBeLessThan(5200);
});

test('a slow candidate is rolled back when a slowdown is set', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const taking = (ms: number) => () => {
    now += ms;
    return text('done');
  };
  const { ask, status } = await trial(
    { share: 0.5, maxSlowdown: 3 },
    { old: taking(16), new: taking(128) },
  );
  for (let i = 0; i < 100; i++) await ask(`${i}`);
  clock.mockRestore();
  expect(status()?.reason).toBe("the candidate's median call took 128 ms, against 16 ms");
});

test('a rollout to a hidden version starts at run time, and retries do not hide its faults', async () => {
  const policy = createPolicy({ retry: { delay: 0 } });
  const busy = { ...failed, _meta: { 'toolyard/error': { name: 'BUSY', code: 3001 } } };
  const run = vi.fn(sides.new).mockReturnValueOnce(busy);
  const _meta = {
    'toolyard/hidden': true,
    'toolyard/version_of': 't',
    'toolyard/retryable': ['BUSY'],
  };
  const { manager } = await yard(
    { middleware: policy.middleware },
    { p: { t: sides.old, t2: { run, _meta } } },
  );
  policy.rollouts.start({
    name: 'p',
    between: 'tools',
    stable: 'p__t',
    candidate: 'p__t2',
    share: 1,
  });
  expect((await manager.callTool('p__t')).content[0]?.text).toBe('new');
  expect(policy.rollouts.status()[0]?.candidate).toMatchObject({ calls: 2, errors: { BUSY: 1 } });
});

test('a stored verdict of version 1 holds from the first call, but not for another revision', async () => {
  const { key, value } = storedSample('rollout-v1.json');
  const store = memoryStore();
  await store.set(key, value);
  const { ask, status, canary } = await trial({ share: 1 }, sides, store);
  expect(await ask('a')).toBe('old');
  expect(status()?.candidate).toMatchObject({
    successRate: 0.75,
    p50Ms: 8,
    errors: { TIMEOUT: 5 },
  });
  canary.start({ ...spec, share: 1, revision: '2' });
  expect(await ask('a')).toBe('new');
});

test('state of a later version is left alone, and the stable side serves', async () => {
  const { key } = storedSample('rollout-v1.json');
  const store = memoryStore();
  await store.set(key, { version: 2 });
  const { ask, canary } = await trial({ share: 1 }, sides, store);
  expect(await ask('a')).toBe('old');
  await expect(canary.promote('trial')).rejects.toThrow('from a later Toolyard');
  expect(await store.get(key)).toEqual({ version: 2 });
});
