import { expect, test, vi } from 'vitest';
import { deferred, names, never } from '../../test/fakes.js';
import { alice, bob, carol, perCaller, withToken } from '../../test/per-caller.js';
import { memorySecretStore } from '../index.js';
import { sleep } from '../timing/index.js';

test('a late answer of the store does not bring back a credential that was replaced', async () => {
  const secrets = memorySecretStore();
  let delay: Promise<void> | undefined;
  const get = (key) => Promise.all([secrets.get(key), delay]).then(([value]) => value);
  const { manager, add, ask } = perCaller({ callerSecrets: { ...secrets, get } });
  await add('crm', withToken);
  await manager.setCredential('TOKEN', 'old-token', { caller: alice });
  const late = deferred();
  delay = late.promise;
  const listing = manager.listTools({ caller: alice });
  delay = undefined;
  await manager.setCredential('TOKEN', 'new-token', { caller: alice });
  late.resolve();
  await listing;
  expect(await ask(alice)).toMatch('new-token');
});

test('a credential that is left to its default is not looked for in the store at each call', async () => {
  const secrets = memorySecretStore();
  const get = vi.fn(secrets.get);
  const { add, ask } = perCaller({ callerSecrets: { ...secrets, get } });
  await add('crm', { envs: { TOKEN: `\${caller:TOKEN:-guest}` } });
  for (let count = 0; count < 50; count++) expect(await ask(alice)).toBe('0 guest');
  expect(get.mock.calls.length).toBeLessThan(25);
});

test('a value that is new each time gets a warning, and does not keep a start from ending', async () => {
  let count = 0;
  const slowStart = () => sleep(20).then(() => ({}));
  const { add, ask, warnings } = perCaller({ credentials: () => `token-${count++}` }, slowStart);
  await add('crm', withToken);
  let answered = false;
  const calls = [ask(alice).finally(() => (answered = true))];
  while (!answered && calls.length < 200) await sleep(1).then(() => calls.push(ask(alice)));
  expect(answered).toBe(true);
  await Promise.all(calls);
  expect(warnings).toEqual([expect.stringContaining('a new value each time')]);
});

test('an instance is not stopped to make room before the call that started it is sent', async () => {
  const credentials = () => sleep(40).then(() => 'same-token');
  const { add, ask, runs } = perCaller({ credentials });
  await add('crm', { ...withToken, max_instances: 1 });
  await Promise.all([alice, bob, carol].map((caller) => ask(caller)));
  expect(runs).toHaveLength(3);
});

test('a list waits only once for a credential that never comes', async () => {
  const credentials = vi.fn(never);
  const { manager, add } = perCaller({ credentials, listWaitMs: 20 });
  await add('crm', withToken);
  expect(await names(manager, { caller: alice })).toEqual([]);
  expect(credentials).toHaveBeenCalledTimes(1);
  expect(manager.status({ caller: alice })[0].state).toBe('failed');
});

test("at a reload, one caller's slow credential does not hold up the others'", async () => {
  const slow = deferred();
  let version = 1;
  const credentials = (_name, { caller }) =>
    version > 1 && caller.id === 'alice' ? slow.promise : `token-${version}`;
  const { add, ask, runs } = perCaller({ credentials, listWaitMs: 60_000 });
  await add('crm', withToken);
  await ask(alice);
  await ask(bob);
  version++;
  const reloading = add('crm', withToken);
  await vi.waitFor(() => expect(runs[1].closed).toBe(true));
  slow.resolve('token-1');
  await reloading;
});
