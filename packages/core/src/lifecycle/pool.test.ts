import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { deferred, names, never, text, tool } from '../../test/fakes.js';
import { alice, bob, carol, perCaller, withToken } from '../../test/per-caller.js';
import { memoryStore, ToolyardError } from '../index.js';

test.each([
  ['caller', ['0', '0', '1', '2', '3', '4', '5', '6']],
  ['tenant', ['0', '0', '0', '1', '1', '2', '3', '4']],
  ['session', ['0', '1', '2', '3', '4', '5', '6', '7']],
])('per %s decides who shares an instance', async (per, expected) => {
  const { add, ask, runs } = perCaller();
  await add('crm', { per });
  expect(runs).toEqual([]);
  const askers = [
    [alice, 's'],
    [alice, 't'],
    [bob, 's'],
    [carol, 's'],
    [{ id: 'alice', tenant: 'other' }, 's'],
    [{ id: 'alice' }, 's'],
    [{ id: 'bob' }, 's'],
    [undefined, 's'],
  ];
  const answers = [];
  for (const asker of [...askers, ...askers]) answers.push(await ask(...asker));
  expect(answers).toEqual([...expected, ...expected]);
});

test("a caller without an id does not get the host's instance", async () => {
  const { add, ask } = perCaller();
  await add('crm', { per: 'caller' });
  for (const caller of [{}, { id: '' }, { id: 7 }])
    await expect(ask(caller)).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
});

test('a call goes to the caller that it was made with, though the object changes', async () => {
  const { add, ask, runs } = perCaller();
  void add('crm', { per: 'caller' });
  const caller = { id: 'alice' };
  const first = ask(caller);
  caller.id = 'bob';
  await Promise.all([first, ask(caller)]);
  expect(runs.map((run) => run.context.owner.id)).toEqual(['alice', 'bob']);
});

test('each instance has its own list, and equal tools and lists are held once', async () => {
  const { manager, add } = perCaller({}, ({ context }) => ({
    listTools: async () => [tool('echo'), ...(context.owner.id === 'carol' ? [tool('own')] : [])],
  }));
  await add('files');
  await add('crm', { per: 'caller' });
  const [a, b, c] = await Promise.all(
    [alice, bob, carol].map((caller) => manager.listTools({ caller })),
  );
  expect(a.map(({ name }) => name)).toEqual(['crm__echo', 'files__echo']);
  expect(c.map(({ name }) => name)).toEqual(['crm__echo', 'crm__own', 'files__echo']);
  expect(b).toBe(a);
  expect(c[0]).toBe(a[0]);
  await expect(manager.callTool('crm__own', {}, { caller: alice })).rejects.toMatchObject({
    code: 'TOOL_NOT_FOUND',
    details: { suggestions: expect.not.arrayContaining(['crm__own']) },
  });
});

test("one instance's change of tools leaves the others' lists as they are", async () => {
  const { manager, add, runs } = perCaller();
  await add('crm', { per: 'caller', unprefixed: true });
  await manager.listTools({ caller: alice });
  const before = await manager.listTools({ caller: bob });
  runs[0].tools = ['new'];
  runs[0].context.toolsChanged();
  expect(await names(manager, { caller: alice })).toEqual(['new']);
  expect(await manager.listTools({ caller: bob })).toBe(before);
  expect((await manager.callTool('echo', {}, { caller: carol })).content[0].text).toBe('2');
});

test('a saved list serves its owner alone, and starts nothing', async () => {
  const store = memoryStore();
  const own = ({ context }) => ({ listTools: async () => [tool(context.owner.id)] });
  const first = perCaller({ store }, own);
  await first.add('crm', { per: 'caller' });
  await first.manager.listTools({ caller: alice });
  await first.manager.close();
  const { manager, add, runs } = perCaller({ store }, own);
  await add('crm', { per: 'caller' });
  expect(await names(manager, { caller: alice })).toEqual(['crm__alice']);
  expect(runs).toEqual([]);
  expect(await names(manager, { caller: bob })).toEqual(['crm__bob']);
});

test("stores are an instance's own, and secrets are its caller's", async () => {
  const { add, ask, runs } = perCaller();
  await add('crm', { per: 'session' });
  for (const asker of [[alice, 's'], [alice, 't'], [bob, 's'], []]) await ask(...asker);
  const [{ context }] = runs;
  await context.store.set('k', 1);
  await context.secrets.set('k', 'login');
  await context.sharedSecrets.set('k', 'client');
  const seen = runs.map(({ context: { store, secrets, sharedSecrets } }) =>
    Promise.all([store, secrets, sharedSecrets].map((one) => one.get('k'))),
  );
  expect(await Promise.all(seen)).toEqual([
    [1, 'login', 'client'],
    [undefined, 'login', 'client'],
    [undefined, undefined, 'client'],
    [undefined, undefined, 'client'],
  ]);
});

test("resources, prompts and subscriptions are those of the caller's instance", async () => {
  const subscribed = [];
  const { manager, add, runs } = perCaller({}, ({ context: { owner } }) => ({
    resources: {
      list: async () => [{ uri: `crm://${owner.id}`, name: 'own' }],
      read: async (uri) => ({ contents: [{ uri, text: owner.id }] }),
      subscribe: async () => (subscribed.push(owner.id) ? async () => {} : undefined),
    },
    prompts: {
      list: async () => [{ name: owner.id }],
      get: async () => ({ messages: [], description: owner.id }),
    },
  }));
  await add('crm', { per: 'caller' });
  const heard = [];
  for (const caller of [alice, bob]) {
    const { id } = caller;
    expect(await manager.listResources({ caller })).toMatchObject([{ uri: `crm://${id}` }]);
    expect((await manager.readResource('crm://alice', { caller })).contents[0].text).toBe(id);
    expect((await manager.getPrompt(`crm__${id}`, {}, { caller })).description).toBe(id);
    await manager.subscribeResource('crm://inbox', { caller });
    manager.on('resources', ({ uri }) => heard.push([id, uri]), { caller });
  }
  await expect(manager.getPrompt('crm__bob', {}, { caller: alice })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
  runs[1].context.resourcesChanged('crm://inbox');
  expect(heard).toEqual([['bob', 'crm://inbox']]);
  await add('crm', { per: 'caller', description: 'changed' });
  await expect.poll(() => subscribed).toEqual(['alice', 'bob', 'alice', 'bob']);
});

test('a crash restarts that instance, and only its owner and the host hear of it', async () => {
  const { manager, add, ask, runs } = perCaller();
  await add('crm', { per: 'caller' });
  await ask(alice);
  await ask(bob);
  const heard = { alice: [], bob: [], host: [] };
  for (const event of ['status', 'tools', 'log', 'call', 'warning']) {
    manager.on(event, () => heard.alice.push(event), { caller: alice });
    manager.on(event, () => heard.bob.push(event), { caller: bob });
  }
  for (const event of ['status', 'log', 'metric'])
    manager.on(event, ({ owner }) => heard.host.push([event, owner?.id]));
  runs[0].context.metric({ name: 'm', kind: 'counter', value: 1 });
  runs[0].context.log({ level: 'info', message: 'bye' });
  runs[0].context.closed(new Error('boom'));
  expect(await ask(alice)).toBe('2');
  expect(heard).toEqual({
    alice: ['log', 'status', 'status', 'call'],
    bob: [],
    host: [
      ['metric', undefined],
      ['log', 'alice'],
      ['status', 'alice'],
      ['status', 'alice'],
    ],
  });
  expect(await ask(bob)).toBe('1');
  expect(manager.status({ caller: alice })).toMatchObject([{ state: 'ready', restarts: 1 }]);
  expect(manager.status({ caller: bob })).toMatchObject([{ state: 'ready', restarts: 0 }]);
  expect(manager.status({ caller: carol })).toEqual([
    { name: 'crm', type: 'fake', state: 'idle', per: 'caller', restarts: 0 },
  ]);
  expect(manager.status()).toMatchObject([{ state: 'idle', per: 'caller', instances: 2 }]);
});

test("a caller's status does not quote the host's output, or name refused entries", async () => {
  const { manager } = perCaller({}, () => Promise.reject(new Error('/srv/private')));
  const heard = [];
  manager.on('status', (status) => heard.push(status), { caller: alice });
  await manager.addExtensions([
    { type: 'fake', name: 'crm' },
    { type: 'unknown', name: 'internal' },
  ]);
  expect(manager.status({ caller: alice })).toMatchObject([{ name: 'crm', state: 'failed' }]);
  expect(heard.at(-1)).toMatchObject({ name: 'crm', state: 'failed' });
  expect(JSON.stringify([heard, manager.status({ caller: alice })])).not.toMatch(
    /private|internal/,
  );
});

test('an instance that is slow to close holds up no other start', async () => {
  const closing = deferred();
  const { manager, add, ask } = perCaller({}, () => ({ close: () => closing.promise }));
  await add('crm', { per: 'caller' });
  await ask(alice);
  const restarting = manager.restartExtension('crm', { caller: alice });
  expect(await ask(bob)).toBe('1');
  closing.resolve();
  await restarting;
  expect(await ask(alice)).toBe('2');
});

test('an instance stops after 15 idle minutes, and keeps its list', async ({ onTestFinished }) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { manager, add, ask, running } = perCaller();
  await add('crm', { per: 'caller' });
  await ask(alice);
  await vi.advanceTimersByTimeAsync(899_000);
  expect(running()).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(2000);
  expect(await names(manager, { caller: alice })).toEqual(['crm__echo']);
  expect(running()).toHaveLength(0);
});

test('the least recently used idle instance makes room, and a busy one never does', async () => {
  const { add, ask, running, holding, release } = perCaller();
  await add('crm', { per: 'caller', max_instances: 3 });
  const held = ask({ id: 'busy' }, undefined, { hold: true });
  await expect.poll(() => holding.length).toBe(1);
  for (const caller of [alice, bob, alice, carol]) await ask(caller);
  expect(running().map((run) => run.context.owner.id)).toEqual(['busy', 'alice', 'carol']);
  release();
  expect(await held).toBe('0');
});

test('when all are busy, a start waits for a place, but not for ever', async () => {
  const { add, ask, holding, release } = perCaller();
  await add('crm', { per: 'caller', max_instances: 1, startup_timeout: 0.3 });
  const held = ask(alice, undefined, { hold: true });
  await expect.poll(() => holding.length).toBe(1);
  await expect(ask(bob)).rejects.toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining('max_instances'),
    details: { retryAfterMs: 1000 },
  });
  const waiting = ask(bob);
  release();
  expect([await held, await waiting]).toEqual(['0', '1']);
});

test("one caller's sessions do not crowd out other callers", async () => {
  const { add, ask, running, holding, release } = perCaller();
  await add('crm', { per: 'session', max_instances: 10 });
  expect(await ask(alice, 's')).toBe('0');
  for (let session = 0; session < 30; session++) await ask(bob, `idle ${session}`);
  expect(await ask(alice, 's')).toBe('0');
  const flood = Array.from({ length: 30 }, (_, n) => ask(bob, `busy ${n}`, { hold: true }));
  await expect.poll(() => holding.length).toBe(9);
  expect(await ask(alice, 's')).toBe('0');
  await ask(carol, 's');
  expect(running()).toHaveLength(10);
  release();
  await Promise.all(flood);
});

test('a config may gain, change and lose per while calls are in flight', async () => {
  const { manager, add, ask, running, holding, release } = perCaller();
  await add('crm');
  const held = [ask(alice, undefined, { hold: true })];
  await add('crm', { per: 'caller' });
  held.push(ask(alice, undefined, { hold: true }));
  await expect.poll(() => holding.length).toBe(2);
  await add('crm', { per: 'caller' });
  await expect(add('crm', { per: 'tenant', tools: 5 })).rejects.toThrow('tools');
  expect(await ask(alice)).toBe('1');
  await add('crm', { per: 'tenant' });
  expect([await ask(alice), await ask(bob)]).toEqual(['2', '2']);
  await add('crm');
  expect([await ask(alice), await ask(carol)]).toEqual(['3', '3']);
  release();
  expect(await Promise.all(held)).toEqual(['0', '1']);
  await expect.poll(() => running().length).toBe(1);
  expect(manager.status()[0]).not.toHaveProperty('per');
});

test('disabling, restarting and removing reach every instance', async () => {
  const { manager, add, ask, running } = perCaller();
  await add('crm', { per: 'caller' });
  for (const command of ['restartExtension', 'disableExtension', 'removeExtension']) {
    await manager.enableExtension('crm');
    await Promise.all([ask(alice), ask(bob)]);
    await manager[command]('crm');
    expect(running()).toEqual([]);
    if (command !== 'disableExtension') continue;
    await expect(ask(alice)).rejects.toThrow('is disabled');
    expect(await names(manager, { caller: alice })).toEqual([]);
  }
});

test('a failed instance is tried again by a list, and never by a timer', async () => {
  let loggedIn = false;
  const { manager, add, runs } = perCaller({ restart: { retryMs: 1 } }, () => {
    if (!loggedIn)
      throw new ToolyardError('AUTH_REQUIRED', 'Log in.', { details: { login: true } });
  });
  await add('crm', { per: 'caller' });
  for (let round = 0; round < 5; round++)
    expect(await names(manager, { caller: alice })).toEqual([]);
  expect(manager.status({ caller: alice })[0].error.details).toEqual({ login: true });
  await new Promise((resolve) => setTimeout(resolve, 20));
  expect(runs).toHaveLength(5);
  loggedIn = true;
  expect(await names(manager, { caller: alice })).toEqual(['crm__echo']);
});

test("an instance that hangs at its start holds up nobody else's list", async () => {
  const { manager, add } = perCaller({}, ({ context }) =>
    context.owner.id === 'alice' ? { listTools: never } : {},
  );
  await add('crm', { per: 'caller' });
  void manager.listTools({ caller: alice });
  await manager.ready();
  expect(await names(manager, { caller: bob })).toEqual(['crm__echo']);
});

test('in any order of calls, crashes, rotations and commands, nothing crosses or is left', async () => {
  const step = fc.tuple(
    fc.constantFrom(
      'call',
      'call',
      'list',
      'crash',
      'rotate',
      'restart',
      'config',
      'toggle',
      'pause',
    ),
    fc.nat(4),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 50 }), async (steps) => {
      let most = 0;
      const { manager, add, ask, tokens, running } = perCaller({}, ({ context }) => {
        most = Math.max(most, running().length);
        return { callTool: async () => text(context.env.TOKEN) };
      });
      const config = { ...withToken, max_instances: 2 };
      for (let n = 0; n < 4; n++) tokens[`user${n}`] = `user${n}-0`;
      const pending = [add('crm', config)];
      const wrong = [];
      for (const [index, [action, n]] of steps.entries()) {
        const caller = { id: `user${n}` };
        const oldest = Number(tokens[caller.id]?.split('-')[1]);
        const check = (token) => {
          const [id, since] = token.split('-');
          if (id !== caller.id || Number(since) < oldest) wrong.push([caller.id, oldest, token]);
        };
        if (action === 'call') pending.push(ask(caller).then(check));
        if (action === 'list') pending.push(manager.listTools({ caller }));
        if (action === 'crash') running()[n % 2]?.context.closed(new Error('boom'));
        if (action === 'rotate') tokens[caller.id] = `${caller.id}-${index + 1}`;
        if (action === 'restart')
          pending.push(manager.restartExtension('crm', n ? { caller } : {}));
        if (action === 'config') pending.push(add('crm', { ...config, timeout: n + 1 }));
        if (action === 'toggle')
          pending.push(manager.disableExtension('crm'), manager.enableExtension('crm'));
        void Promise.allSettled(pending);
        if (action === 'pause') await new Promise((resolve) => setTimeout(resolve, n));
      }
      await Promise.allSettled(pending);
      expect(await ask({ id: 'user0' })).toBe(tokens.user0);
      await manager.close();
      expect({ wrong, left: running() }).toEqual({ wrong: [], left: [] });
      expect(most).toBeLessThanOrEqual(2);
    }),
    { seed: 17, numRuns: 100 },
  );
});

test('a handler is told whose instance asks, also outside a call', async () => {
  const elicitation = vi.fn(() => ({ action: 'cancel' }));
  const { add, ask, runs } = perCaller({ handlers: { elicitation } });
  await add('crm', { per: 'caller' });
  await ask(alice);
  await runs[0].context.handlers.elicitation({ message: 'Who?' });
  const origin = { extension: 'crm', owner: { per: 'caller', ...alice } };
  expect(elicitation).toHaveBeenCalledWith({ message: 'Who?' }, origin);
});

test('a list is whole, though an instance is replaced while it waits for another', async () => {
  const slow = deferred();
  const { manager, add } = perCaller({}, async () => {
    await slow.promise;
    return {};
  });
  await add('crm', { per: 'caller' });
  await add('wiki', { per: 'caller' });
  const listing = names(manager, { caller: alice });
  await expect.poll(() => manager.status({ caller: alice })[1].state).toBe('ready');
  await add('wiki', { per: 'caller', tools: ['read'] });
  slow.resolve();
  expect(await listing).toEqual(['crm__echo', 'wiki__read']);
});

test('a redirect stays with the caller that made the call, though the object changes', async () => {
  const later = async (call, next) => next({ args: await { ...call.args } });
  const { add, ask, tokens } = perCaller({ middleware: [later] });
  Object.assign(tokens, { alice: 'of-alice', bob: 'of-bob' });
  await add('crm', withToken);
  const caller = { ...alice };
  const answer = ask(caller);
  caller.id = 'bob';
  expect(await answer).toBe('0 of-alice');
});

test('an instance whose transport cancelled its start is tried again', async () => {
  const { add, ask, runs } = perCaller({}, () => {
    if (runs.length === 1) throw new ToolyardError('CANCELLED', 'The user declined.');
    return {};
  });
  await add('crm', { per: 'caller' });
  await expect(ask(alice)).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  expect(await ask(alice)).toBe('1');
});

test('a saved list stays while other callers have all the places', async () => {
  const store = memoryStore();
  const config = { per: 'caller', max_instances: 1, startup_timeout: 0.5 };
  const first = perCaller({ store });
  await first.add('crm', config);
  await first.ask(alice);
  await first.manager.close();
  const { manager, add, ask, holding, release } = perCaller({ store });
  await add('crm', config);
  await names(manager, { caller: alice });
  const held = ask(bob, undefined, { hold: true });
  await vi.waitFor(() => expect(holding).toHaveLength(1));
  await expect(ask(alice)).rejects.toMatchObject({ details: { maxInstances: 1 } });
  expect(await names(manager, { caller: alice })).toEqual(['crm__echo']);
  release();
  await held;
});
