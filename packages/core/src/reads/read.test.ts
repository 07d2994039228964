import { expect, test } from 'vitest';
import { harness } from '../../test/fakes.js';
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
