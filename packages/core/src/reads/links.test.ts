import { expect, test } from 'vitest';
import { harness } from '../../test/fakes.js';
import { ToolyardError } from '../index.js';

const USERS = 'db://table/users';
const link = (uri) => ({ type: 'resource_link', name: 'x', uri });

/** `prod` lists a resource, and `staging` has the same one unlisted. `search` serves none. */
async function databases(options = {}) {
  const search = () => ({ callTool: async (_, { parts = [link(USERS)] }) => ({ content: parts }) });
  const database = ({ name }) => ({
    ...search(),
    resources: {
      list: async () => (name === 'prod' ? [{ uri: USERS, name }] : []),
      read: async (uri) => ({ contents: [uri, `${uri}/1`].map((uri) => ({ uri, text: name })) }),
    },
    prompts: {
      list: async () => [{ name: 'review' }],
      get: async () => ({ messages: [{ role: 'user', content: link(USERS) }] }),
    },
  });
  const made = harness(options, { prod: database, staging: database, search });
  for (const name of ['prod', 'staging', 'search']) await made.add(name);
  const { manager } = made;
  return {
    manager,
    get: (from, asker = {}, parts?) => manager.callTool(`${from}__echo`, { parts }, asker),
    read: (asker = {}, uri = USERS) =>
      manager.readResource(uri, asker).then(
        ({ contents }) => contents[0].text,
        ({ code }) => code,
      ),
  };
}

test('links, embedded resources, prompts and contents lead to their extension', async () => {
  const { manager, get, read } = await databases();
  await get('staging', {}, [link('export://1'), { type: 'resource', resource: { uri: 'note:2' } }]);
  await manager.getPrompt('staging__review');
  for (const uri of ['export://1', 'note:2', USERS, `${USERS}/1`])
    expect(await read({}, uri)).toBe('staging');
  expect(await read({ extension: 'prod' })).toBe('prod');
});

test("one caller's link neither serves nor steers another", async () => {
  const { get, read } = await databases();
  const caller = { id: 'ada', tenant: 'a' };
  await get('staging', { caller }, [link(USERS), link('export://1')]);
  expect(await read({ caller: { ...caller, roles: ['new'] } })).toBe('staging');
  for (const other of [undefined, { id: 'ada' }, { id: 'ada', tenant: 'b' }]) {
    expect(await read({ caller: other })).toBe('prod');
    expect(await read({ caller: other }, 'export://1')).toBe('NOT_FOUND');
  }
});

test('of two that give one URI, the later counts only if the earlier was read', async () => {
  const { get, read } = await databases();
  await get('prod');
  await get('staging');
  expect([await read(), await read()]).toEqual(['NAME_CONFLICT', 'NAME_CONFLICT']);
  for (const name of ['staging', 'prod', 'staging']) {
    await get(name);
    expect(await read()).toBe(name);
  }
  for (const session of ['staging', 'prod']) await get(session, { session });
  for (const session of ['staging', 'prod']) expect(await read({ session })).toBe(session);
});

test('a link from an extension with no resources points to the one that lists it', async () => {
  const { get, read } = await databases();
  await get('search');
  expect(await read()).toBe('prod');
});

test('a link that is forbidden, or whose extension is gone, is not read elsewhere', async () => {
  const refuse = ({ extension, caller }) => {
    if (caller && extension === 'staging') throw new ToolyardError('FORBIDDEN', 'No.');
  };
  const { manager, get, read } = await databases({ guards: [{ read: refuse }] });
  const guest = { caller: { id: 'guest' } };
  await Promise.all([get('staging', guest), get('staging')]);
  expect(await read(guest)).toBe('FORBIDDEN');
  await manager.removeExtension('staging');
  expect(await read()).toBe('NOT_FOUND');
});

test('links count also when middleware caches, redirects or holds back a result', async () => {
  let cached;
  const middleware = async (call, next) => {
    if (call.session === 'redirect') return next({ name: 'staging__echo' });
    if (call.session === 'hold') return next().then(() => ({ content: [] }));
    cached ??= await next();
    return structuredClone(cached);
  };
  const { get, read } = await databases({ middleware: [middleware] });
  for (const id of ['first', 'second', 'hold', 'redirect']) {
    const asker = { caller: { id }, session: id };
    await get(id === 'redirect' ? 'prod' : 'staging', asker);
    expect(await read(asker)).toBe('staging');
  }
});

test('a flood costs its own caller the oldest links, and many callers the quietest', async () => {
  const { get, read } = await databases();
  const by = (id) => ({ caller: { id } });
  const flood = Array.from({ length: 10_001 }, (_, index) => link(`export://${index}`));
  await get('staging', by('quiet'));
  await get('staging', by('loud'), flood);
  expect(await read(by('loud'), 'export://0')).toBe('NOT_FOUND');
  expect(await read(by('loud'), 'export://10000')).toBe('staging');
  expect(await read(by('quiet'))).toBe('staging');
  for (const id of 'abcde') await get('staging', by(id), flood);
  expect(await read(by('quiet'))).toBe('prod');
});
