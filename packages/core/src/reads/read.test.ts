import { expect, onTestFinished, test, vi } from 'vitest';
import { deferred, harness } from '../../test/fakes.js';
import { alice, perCaller, withToken } from '../../test/per-caller.js';
import { ToolyardError } from '../index.js';

async function library(options = {}) {
  const subscribed = [];
  const shelf = ({ name }) => ({
    info: { instructions: `Use ${name} well.` },
    resources: {
      list: async () => [
        { uri: `${name}://index`, name },
        { uri: 'shared://readme', name },
      ],
      listTemplates: async () => [{ uriTemplate: `${name}://pages/{id}`, name }],
      read: async (uri) => ({ contents: [{ uri, text: name }] }),
      async subscribe(uri) {
        subscribed.push(uri);
        return async () => void subscribed.push('ended');
      },
    },
    prompts: {
      list: async () => [{ name: 'review' }],
      get: async (prompt, args) => ({ messages: [], description: `${name}/${prompt}/${args.x}` }),
    },
    complete: async ({ ref }) => ({ values: [name, ref.name ?? ref.uri] }),
  });
  const broken = () => ({ resources: { list: () => Promise.reject(new Error('no index')) } });
  const parts = harness(options, { a: shelf, b: shelf, broken });
  await Promise.all(['a', 'b', 'broken'].map((name) => parts.add(name)));
  return { ...parts, subscribed };
}

test('resources are merged past a failing extension and read from their owner', async () => {
  const { manager, warnings } = await library();
  const ownerOf = async (...read) => (await manager.readResource(...read)).contents[0].text;
  expect(await manager.listResources()).toHaveLength(4);
  expect(warnings).toEqual([expect.stringContaining('no index')]);
  expect([
    await ownerOf('b://index'),
    await ownerOf('a://pages/7'),
    await ownerOf('b://unlisted'),
  ]).toEqual(['b', 'a', 'b']);
  await expect(ownerOf('shared://readme')).rejects.toMatchObject({ code: 'NAME_CONFLICT' });
  expect(await ownerOf('shared://readme', { extension: 'b' })).toBe('b');
  await expect(ownerOf('c://index')).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('prompts have public names, and they and completions reach their owner', async () => {
  const { manager } = await library();
  const argument = { name: 'x', value: '' };
  expect((await manager.listPrompts()).map(({ name }) => name)).toEqual(['a__review', 'b__review']);
  expect((await manager.getPrompt('b__review', { x: '1' })).description).toBe('b/review/1');
  expect(
    (await manager.complete({ ref: { type: 'ref/prompt', name: 'a__review' }, argument })).values,
  ).toEqual(['a', 'review']);
  expect(
    (await manager.complete({ ref: { type: 'ref/resource', uri: 'b://pages/{id}' }, argument }))
      .values[0],
  ).toBe('b');
  await expect(manager.getPrompt('b__reveiw')).rejects.toThrow(/Did you mean "b__review"/);
});

test('what a guard refuses is neither listed nor read', async () => {
  const read = ({ extension, caller }) => {
    if (caller && extension === 'a') throw new ToolyardError('FORBIDDEN', 'no');
  };
  const { manager } = await library({
    guards: [{ read, instructions: (text) => text.toUpperCase() }],
  });
  const options = { caller: { id: 'guest' } };
  const lists = [
    manager.listResources(options),
    manager.listResourceTemplates(options),
    manager.listPrompts(options),
  ];
  expect(new Set((await Promise.all(lists)).flat().map(({ extension }) => extension))).toEqual(
    new Set(['b']),
  );
  expect(await manager.listInstructions(options)).toEqual([
    { extension: 'b', instructions: 'USE B WELL.' },
  ]);
  await expect(manager.readResource('a://index', options)).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
  await expect(manager.getPrompt('a__review', {}, options)).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
});

test('a subscription is shared, and made again after a restart', async () => {
  const { manager, subscribed } = await library();
  const ends = [
    await manager.subscribeResource('a://index'),
    await manager.subscribeResource('a://index'),
  ];
  await manager.restartExtension('a');
  await ends[0]();
  expect(subscribed).toEqual(['a://index', 'a://index']);
  await ends[1]();
  expect(subscribed.at(-1)).toBe('ended');
});

test('a subscription that is made after its scope has closed is ended', async () => {
  const [asked, answer, ended] = [deferred(), deferred(), vi.fn()];
  async function subscribe() {
    asked.resolve();
    await answer.promise;
    return ended;
  }
  const { manager, add } = harness({}, { a: () => ({ resources: { subscribe } }) });
  await add('a');
  const scope = manager.scope();
  const subscribing = scope
    .subscribeResource('a://x', { extension: 'a' })
    .catch(({ code }) => code);
  await asked.promise;
  await scope.close();
  expect(await subscribing).toBe('CANCELLED');
  answer.resolve();
  await expect.poll(() => ended.mock.calls.length).toBe(1);
});

test.for(['subscribe', 'unsubscribe'])(
  "a failure to %s does not show the caller's credential",
  async (failing) => {
    const { manager, add, tokens } = perCaller({}, ({ context }) => {
      const refuse = () => Promise.reject(new Error(`refused ${context.env.TOKEN}`));
      return { resources: { subscribe: failing === 'subscribe' ? refuse : async () => refuse } };
    });
    tokens.alice = 'tok-4f9a8b7c';
    await add('crm', withToken);
    const subscribing = manager.subscribeResource('crm://x', { caller: alice, extension: 'crm' });
    await expect(subscribing.then((end) => end())).rejects.toThrow(/refused \*{3}$/);
  },
);

test('an extension is not stopped as idle while it is listing its resources', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const answer = deferred();
  const { manager, add } = harness(
    {},
    { a: () => ({ resources: { list: () => answer.promise } }) },
  );
  await add('a', { idle_timeout: 1 });
  const listing = manager.listResources();
  await vi.advanceTimersByTimeAsync(2000);
  answer.resolve([{ uri: 'a://x', name: 'x' }]);
  expect(await listing).toHaveLength(1);
  vi.useRealTimers();
});
