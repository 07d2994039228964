import { expect, test } from 'vitest';
import { reloading } from '../../test/reloading.js';
import { sample } from '../../test/serve-project.js';

const DAY = 86_400;
const echo = ['a__echo', { text: 'x' }] as const;

test('a call in flight finishes, and the next one meets the new policy', async () => {
  const { reload, hold, outcome } = await reloading({ policy: { retry: true } });
  const finish = await hold();
  expect(await outcome('a__echo')).toBe('INVALID_ARGUMENTS');
  await reload({ policy: { validation: false } });
  expect(await outcome('a__echo')).toBe('ok');
  await reload();
  expect(await outcome('a__echo')).toBe('INVALID_ARGUMENTS');
  expect(await finish()).toBe('released');
});

test.for([
  ['another field changes', [{ retry: true, rate: 2 }], 0],
  ['its queue changes', [{ rate: 2, queue: 5 }], 0],
  ['its rate is raised', [{ rate: 3 }], 1],
  ['its rate is lowered', [{ rate: 1 }], 0],
  ['its rate is raised twice', [{ rate: 3 }, { rate: 4 }], 2],
  ['its rate is raised and put back', [{ rate: 5 }, { rate: 2 }], 0],
  ['its window changes', [{ rate: 2, window: DAY * 2 }], 0],
] as const)('what a quota has used still counts when %s', async ([, changes, left]) => {
  const policyOf = ({ retry, ...quota }: Record<string, unknown>) => ({
    policy: { retry, quotas: { window: DAY, ...quota } },
  });
  const { reload, outcome } = await reloading(policyOf({ rate: 2 }));
  expect([await outcome(...echo), await outcome(...echo)]).toEqual(['ok', 'ok']);
  for (const change of changes) await reload(policyOf(change));
  for (let call = 0; call < left; call++) expect(await outcome(...echo)).toBe('ok');
  expect(await outcome(...echo)).toBe('QUOTA_EXCEEDED');
});

test('calls keep their slots when the concurrency is raised, and give them back', async () => {
  const policyOf = (concurrency: number) => ({
    policy: { quotas: { tool: 'a__wait', concurrency, max_wait: 0 } },
  });
  const { reload, hold, outcome } = await reloading(policyOf(1));
  const first = await hold();
  await reload(policyOf(2));
  const second = await hold();
  expect(await outcome('a__wait')).toBe('QUOTA_EXCEEDED');
  expect(await Promise.all([first(), second()])).toEqual(['released', 'released']);
  await hold();
  await expect.poll(() => hold().then(() => 'held')).toBe('held');
});

test('a call that waits for a slot is served although its quota is removed', async () => {
  const quotas = { caller: 'ada', concurrency: 1, max_wait: 60 };
  const { toolyard, reload, text } = await reloading({ policy: { quotas } });
  const caller = { id: 'ada' };
  await new Promise((onProgress) => void text('a__wait', {}, { caller, onProgress }));
  const waiting = text(...echo, { caller });
  await reload();
  await toolyard.callTool('a__release');
  expect(await waiting).toBe('x');
});

test('a result handle outlasts a change of the budget', async () => {
  const { toolyard, reload, text } = await reloading({
    policy: { result_budget: { max_chars: 1000 } },
  });
  const cut = await toolyard.callTool('a__echo', { text: `${'x'.repeat(1500)}end` });
  await reload({ policy: { result_budget: { max_chars: 2000 } } });
  expect(await text('read_result', cut._meta?.['toolyard/truncated']?.next)).toMatch(/xend$/);
});

test('the rollouts that the host holds follow the config, and keep their counts and its own', async () => {
  const extensions = { a: sample(), b: sample() };
  const trial = { stable: 'a', candidate: 'b', share: 1 };
  const { toolyard, reload, text } = await reloading({
    extensions,
    policy: { rollouts: { trial } },
  });
  const { rollouts } = toolyard;
  const counts = () =>
    Object.fromEntries(rollouts.status().map(({ name, candidate }) => [name, candidate.calls]));
  rollouts.start({ name: 'own', stable: 'c', candidate: 'd' });
  const candidate = await text('a__pid');

  await reload({ extensions, policy: { rollouts: { trial: { ...trial, min_calls: 50 } } } });
  expect([await text('a__pid'), counts()]).toEqual([candidate, { trial: 2, own: 0 }]);

  const rival = { stable: 'c', candidate: 'e' };
  await expect(reload({ extensions, policy: { rollouts: { rival } } })).rejects.toThrow(
    /own and rival/,
  );
  await reload({ extensions, policy: { rollouts: { renamed: trial } } });
  expect(counts()).toEqual({ own: 0, renamed: 0 });

  await reload({ extensions });
  expect(await text('a__pid')).not.toBe(candidate);
  expect([toolyard.rollouts === rollouts, counts()]).toEqual([true, { own: 0 }]);
});
