import { expect, test } from 'vitest';
import { harness, names, text } from '../../test/fakes.js';
import { alice, bob, perCaller } from '../../test/per-caller.js';

test('a scope has only its extensions, also for nested calls, redirects and reads', async () => {
  const resources = { list: async () => [{ uri: 'x://1', name: 'x' }], read: async () => ({}) };
  const { manager, add, runs } = harness(
    { middleware: [(call, next) => next(call.args.to ? { name: call.args.to } : undefined)] },
    {
      files: () => ({
        callTool: (_name, { nest }, call) => (nest ? call.callTool(nest) : text('ok')),
      }),
      mail: () => ({ resources }),
    },
  );
  await Promise.all([add('files'), add('mail'), add('crm', { per: 'caller' })]);
  const scope = manager.scope({ caller: alice, extensions: ['files'] });
  expect(await names(scope)).toEqual(['files__echo']);
  expect(await scope.listTools()).toBe(await scope.listTools());
  expect(scope.status().map(({ name }) => name)).toEqual(['files']);
  expect(await scope.listResources()).toEqual([]);
  for (const call of [
    ['mail__echo'],
    ['crm__echo'],
    ['files__echo', { nest: 'mail__echo' }],
    ['files__echo', { to: 'mail__echo' }],
  ])
    await expect(scope.callTool(...call)).rejects.toMatchObject({ code: 'TOOL_NOT_FOUND' });
  await expect(scope.readResource('x://1', { extension: 'mail' })).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
  expect(runs.map(({ name }) => name)).toEqual(['files', 'mail']);
});

test("a request's own options cannot change a scope's caller or session", async () => {
  const { manager, add, runs } = perCaller();
  await add('crm', { per: 'session' });
  const scope = manager.scope({ caller: alice, session: 's' });
  await scope.callTool('crm__echo', {}, { caller: bob, session: undefined });
  await scope.dispatchToolCall('crm__echo', {}, { caller: undefined }).result;
  expect(runs.map(({ context }) => context.owner)).toEqual([
    { per: 'session', ...alice, session: 's' },
  ]);
});

test("a session's instance works in the scope's folder, and a shared one does not", async () => {
  const { manager, add, ask, runs } = perCaller({ workingDirectory: '/srv' });
  await add('files');
  await add('crm', { per: 'session' });
  await ask(alice, 's');
  await manager.scope({ caller: alice, session: 's', workingDirectory: 'my #1' }).listTools();
  await manager.scope({ workingDirectory: 'C:\\work', roots: ['a', 'file:///b'] }).listTools();
  const seen = runs.map(async ({ context }) => [
    context.workingDirectory,
    (await context.handlers.roots?.({}))?.roots.map(({ uri }) => uri),
  ]);
  expect(await Promise.all(seen)).toEqual([
    ['/srv', undefined],
    ['/srv', undefined],
    ['/srv/my #1', ['file:///srv/my%20%231']],
    ['C:\\work', ['file:///C:/work/a', 'file:///b']],
  ]);
  expect(runs[1].closed).toBe(true);
});

test("closing ends its calls, listeners and instances, and no other caller's of that session", async () => {
  const { manager, add, running, holding } = perCaller();
  await add('crm', { per: 'session' });
  const [hers, his] = [alice, bob].map((caller) => manager.scope({ caller, session: 's' }));
  await his.callTool('crm__echo');
  const held = hers.callTool('crm__echo', { hold: true }).catch((error) => error.code);
  await expect.poll(() => holding.length).toBe(1);
  const heard = [];
  hers.on('status', (status) => heard.push(status));
  await hers.close();
  expect([await held, heard]).toEqual(['CANCELLED', []]);
  expect(running().map(({ context }) => context.owner.id)).toEqual(['bob']);
  await expect(hers.listTools()).rejects.toThrow('The scope is closed');
});

test('what was only beginning when its scope closed starts nothing afterwards', async () => {
  const { manager, add, running } = perCaller();
  void add('crm', { per: 'session' });
  const scope = manager.scope();
  const begun = Promise.allSettled([
    scope.callTool('crm__echo'),
    scope.listTools(),
    scope.listPrompts(),
  ]);
  await scope.close();
  await begun;
  await manager.ready();
  expect(running()).toEqual([]);
});

test('scopes on one session are one conversation, which the last of them ends', async () => {
  const { manager, add, running } = perCaller();
  await add('crm', { per: 'session' });
  const [first, second] = [manager.scope({ session: 's' }), manager.scope({ session: 's' })];
  expect(() => manager.scope({ session: 's', workingDirectory: '/x' })).toThrow('Close that first');
  await first.callTool('crm__echo');
  await Promise.all([first.close(), first.close()]);
  expect((await second.callTool('crm__echo')).content[0].text).toBe('0');
  await second.close();
  expect(running()).toEqual([]);
});

test('mistakes in its options are named', () => {
  const { manager, warnings } = perCaller();
  expect(() => manager.scope({ extensions: 'crm' })).toThrow('lists of strings');
  manager.scope({ extensions: ['cmr'] });
  expect(warnings).toEqual([expect.stringContaining('"cmr"')]);
});

test("a scope's handlers answer its own instances, and no others", async () => {
  const saying = (who) => ({ sampling: () => ({ who }) });
  const { manager, add, runs } = harness({ handlers: saying('host') });
  await Promise.all([add('shared'), add('own', { per: 'session' })]);
  const { session } = manager.scope({ caller: alice, handlers: saying('scope') });
  await manager.listTools({ caller: alice, session });
  await manager.listTools({ caller: alice, session: 'other' });
  const answers = await Promise.all(runs.map(({ context }) => context.handlers.sampling({})));
  expect(answers.map(({ who }) => who)).toEqual(['host', 'scope', 'host']);
  expect(() => manager.scope({ caller: alice, session })).toThrow(/handlers/);
});

test('listExtensions leaves out what guards keep from the caller, and starts nothing', async () => {
  const read = ({ caller, extension }) => {
    if (caller?.id === 'bob' && extension === 'crm') throw new Error('Not for bob.');
  };
  const { manager, add, runs } = harness({ guards: [{ read }] });
  await add('files');
  await add('crm', { per: 'caller' });
  const known = async (caller) =>
    (await manager.listExtensions({ caller })).map(({ name }) => name);
  expect([await known(alice), await known(bob)]).toEqual([['files', 'crm'], ['files']]);
  expect(runs).toHaveLength(1);
});

test("a link that another scope was given does not lead out of a scope's extensions", async () => {
  const uri = 'file:///notes';
  const serving = ({ name }) => ({
    callTool: async () => ({ content: [{ type: 'resource_link', uri, name }] }),
    resources: {
      list: async () => [{ uri, name }],
      read: async () => ({ contents: [{ uri, text: name }] }),
    },
  });
  const { manager, add } = harness({}, { crm: serving, files: serving });
  await Promise.all([add('crm'), add('files')]);
  await manager.scope({ caller: alice }).callTool('crm__echo');
  const scope = manager.scope({ caller: alice, extensions: ['files'] });
  expect((await scope.readResource(uri)).contents[0].text).toBe('files');
});
