import { expect, test } from 'vitest';
import { alice, bob, perCaller, withToken } from '../../test/per-caller.js';

test("a caller's listener does not change whom the credentials are asked for", async () => {
  const credentials = (_name, { caller }) => caller.roles && 'for-staff';
  const { manager, add, ask, runs } = perCaller({ credentials });
  await add('crm', withToken);
  const caller = { ...alice, roles: ['staff'] };
  await ask(caller);
  const outcome = new Promise((resolve) =>
    manager.on('status', ({ state }) => state !== 'restarting' && resolve(state), { caller }),
  );
  runs[0].context.closed(new Error('crashed'));
  expect(await outcome).toBe('ready');
});

test('only those who subscribed hear which resource of a shared instance was updated', async () => {
  const { manager, add, runs } = perCaller({}, () => ({
    resources: { list: async () => [], subscribe: async () => async () => {} },
  }));
  await add('crm');
  const heard = [];
  for (const caller of [alice, bob])
    manager.on('resources', ({ uri }) => heard.push([caller.id, uri]), { caller });
  const unsubscribe = await manager.subscribeResource('crm://alice/', { caller: alice });
  runs[0].context.resourcesChanged('crm://alice/salary');
  await unsubscribe();
  runs[0].context.resourcesChanged('crm://alice/salary');
  runs[0].context.resourcesChanged();
  expect(heard).toEqual([
    ['alice', 'crm://alice/salary'],
    ['alice', undefined],
    ['bob', undefined],
  ]);
});

test.for([
  ['tenant', []],
  ['caller', ['alice']],
])('with per: %s, the log of an instance is heard by %j', async ([per, hearers]) => {
  const { manager, add, ask, runs } = perCaller();
  await add('crm', { per });
  const heard = [];
  for (const caller of [alice, bob]) manager.on('log', () => heard.push(caller.id), { caller });
  await ask(alice);
  runs[0].context.log({ level: 'info', logger: 'stderr', message: "looking up Alice's salary" });
  expect(heard).toEqual(hearers);
});
