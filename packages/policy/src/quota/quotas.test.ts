import { type Caller, memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gate, outcome, storedSample, text, yard } from '../../test/yard.js';
import { createPolicy } from '../create-policy.js';
import type { QuotaRule } from './quota-rule.js';
import { quotas } from './quotas.js';

const HOUR = 3_600_000;
const quick = () => text('done');
const acme = { id: 'a', tenant: 'acme' };

async function limited(rules: QuotaRule[], store = memoryStore()) {
  const held = gate();
  const made = await yard(
    { middleware: [quotas(rules)], store },
    { x: { quick, held: held.run, outer: (_, call) => call.callTool('x__quick') }, y: { quick } },
  );
  const call = (name: string, caller?: Caller, signal?: AbortSignal) =>
    outcome(made.manager.callTool(name, {}, { caller, signal }));
  return { ...made, held, call };
}

function setClock(time: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: time });
  onTestFinished(() => void vi.useRealTimers());
}

test('one tenant’s flood is refused beyond its queue, and another tenant is served meanwhile', async () => {
  const { call, held } = await limited([
    { concurrency: 8, maxWaitMs: HOUR },
    { per: 'tenant', concurrency: 4, queue: 50, maxWaitMs: HOUR },
  ]);
  let pending = 0;
  const flood: Promise<unknown>[] = [];
  for (let wave = 0; wave < 20; wave++) {
    for (let i = 0; i < 500; i++) {
      pending++;
      flood.push(call('x__held', { id: `${wave}-${i}`, tenant: 'loud' }).then(() => pending--));
    }
    expect(await call('x__quick', acme)).toBe('ok');
    await expect.poll(() => pending, { interval: 1 }).toBe(54);
  }
  held.open();
  await Promise.all(flood);
  expect(held.peak).toBe(4);
});

test('in a queue that all share, a quiet tenant displaces the flood and has the next turn', async () => {
  const { call, held } = await limited([{ concurrency: 1, queue: 5, maxWaitMs: HOUR }]);
  const served: string[] = [];
  const send = async (tenant: string) => {
    if ((await call('x__held', { id: tenant, tenant })) === 'ok') served.push(tenant);
  };
  const calls = Array.from({ length: 50 }, () => send('loud'));
  await expect.poll(() => held.running).toBe(1);
  calls.push(send('quiet'));
  held.open();
  await Promise.all(calls);
  expect(served).toEqual(['loud', 'loud', 'quiet', 'loud', 'loud', 'loud']);
});

test.for([
  [{ per: 'tool' }, 'x__outer', acme, 'y__quick', acme],
  [{ per: 'extension' }, 'x__quick', acme, 'y__quick', acme],
  [{ per: 'caller' }, 'x__quick', acme, 'x__quick', { id: 'a', tenant: 'other' }],
  [{ per: 'tenant' }, 'x__quick', acme, 'x__quick', { id: 'a', tenant: 'other' }],
  [{ tool: 'x__quick' }, 'x__quick', acme, 'y__quick', acme],
  [{ extension: 'X' }, 'x__quick', acme, 'y__quick', acme],
  [{ caller: 'a' }, 'x__quick', acme, 'x__quick', { id: 'b' }],
  [{ tenant: 'acme' }, 'x__quick', acme, 'x__quick', undefined],
] as const)('a rate for %o binds only its own calls', async ([scope, tool, caller, other, who]) => {
  const { call } = await limited([{ ...scope, rate: 2, windowMs: HOUR }]);
  const outcomes = await Promise.all([1, 2, 3].map(() => call(tool, caller)));
  expect(outcomes.toSorted()).toEqual(['QUOTA_EXCEEDED', 'ok', 'ok']);
  expect(await call(other, who)).toBe('ok');
});

test('a call waits for a token that comes in time, and is told when to return otherwise', async () => {
  const soon = await limited([{ rate: 1, windowMs: 30 }]);
  expect(await Promise.all([1, 2, 3].map(() => soon.call('x__quick')))).toEqual(['ok', 'ok', 'ok']);
  setClock(0);
  const { manager } = await limited([{ rate: 1, windowMs: 60_000 }]);
  await manager.callTool('x__quick');
  await expect(manager.callTool('x__quick')).rejects.toMatchObject({
    message: expect.stringContaining('1 calls in 60 s'),
    details: { retryAfterMs: 60_000 },
  });
});

test('a wait ends at its limit or on abort, and frees its place', async () => {
  const { call, held } = await limited([{ concurrency: 1, queue: 1, maxWaitMs: 200 }]);
  const first = call('x__held');
  await expect.poll(() => held.running).toBe(1);
  expect(await call('x__quick')).toBe('QUOTA_EXCEEDED');
  const controller = new AbortController();
  const aborted = call('x__quick', undefined, controller.signal);
  controller.abort();
  const last = call('x__quick');
  held.open();
  expect(await Promise.all([first, aborted, last])).toEqual(['ok', 'CANCELLED', 'ok']);
});

test('a nested call does not wait for the slot of its own outer call', async () => {
  const { manager } = await limited([{ per: 'caller', concurrency: 1, queue: 0 }]);
  expect(await manager.callTool('x__outer')).toEqual(quick());
});

test('more callers than are remembered are all served, and none gains by being forgotten', async () => {
  const { call } = await limited([{ per: 'caller', rate: 1, windowMs: HOUR }]);
  let served = 0;
  for (let i = 0; i < 10_050; i++)
    served += Number((await call('x__quick', { id: `${i}` })) === 'ok');
  expect(served).toBe(10_050);
  expect(await call('x__quick', { id: '0' })).toBe('QUOTA_EXCEEDED');
});

test('a stream of calls seldom writes to the store', async () => {
  const store = memoryStore();
  const update = vi.spyOn(store, 'update');
  const { call } = await limited([{ concurrency: 4, rate: 1_000_000, windowMs: HOUR }], store);
  for (let i = 0; i < 2000; i++) await call('x__quick');
  expect(update.mock.calls.filter(([key]) => key.includes('quota')).length).toBeLessThan(40);
});

test('a redirected call counts once for its caller, and also for the tool that serves it', async () => {
  const window = 3600;
  const { middleware } = createPolicy({
    fallbacks: { x__quick: 'y__quick' },
    quotas: [
      { per: 'caller', rate: 1, window },
      { extension: 'y', rate: 1, window },
    ],
  });
  const { manager } = await yard({ middleware }, { x: { quick }, y: { quick } });
  await manager.disableExtension('x');
  expect(await outcome(manager.callTool('x__quick', {}, { caller: { id: 'a' } }))).toBe('ok');
  await expect(manager.callTool('x__quick', {}, { caller: { id: 'b' } })).rejects.toThrow(
    'y__quick (QUOTA_EXCEEDED)',
  );
});

test('a stored bucket of version 1 is resumed', async () => {
  const { key, value } = storedSample('quota-v1.json');
  setClock(Number(value.at));
  const store = memoryStore();
  await store.set(key, value);
  const { call } = await limited([{ per: 'tenant', rate: 5, windowMs: HOUR }], store);
  const outcomes = await Promise.all([1, 2, 3].map(() => call('x__quick', acme)));
  expect(outcomes).toEqual(['ok', 'ok', 'QUOTA_EXCEEDED']);
});

test('the slots of a replica that died are free when their lease ends', async () => {
  const { key, value } = storedSample('quota-slots-v1.json');
  setClock(Number(value.at));
  const store = memoryStore();
  await store.set(key, value);
  const { call } = await limited([{ concurrency: 1, queue: 0 }], store);
  expect(await call('x__quick')).toBe('QUOTA_EXCEEDED');
  vi.setSystemTime(Number(value.at) + 15_001);
  expect(await call('x__quick')).toBe('ok');
});

test('a value of a later version is left alone, with a warning', async () => {
  const { key } = storedSample('quota-slots-v1.json');
  const store = memoryStore();
  await store.set(key, { version: 2 });
  const { call, warnings } = await limited([{ concurrency: 1 }], store);
  expect(await call('x__quick')).toBe('ok');
  expect(warnings).toEqual([expect.stringContaining('version 2, from a later Toolyard')]);
  expect(await store.get(key)).toEqual({ version: 2 });
});
