import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deferred, harness, names } from '../../test/fakes.js';
import { extensionKey, publicName } from './public-name.js';

const LEGAL = /^[a-zA-Z][a-zA-Z0-9_-]{0,63}$/;

test('names never change: programs and prompts depend on them', () => {
  const pairs = [
    ['Project Files', 'read'],
    ['github.com/o/r', 'search'],
    ['a', 'a.b'],
    ['1password', 'get'],
    ['天气', 'now'],
    ['a__b', 'c'],
    ['a', 'b__c'],
  ];
  expect(pairs.map(([extension, tool]) => publicName(extension, tool))).toMatchInlineSnapshot(`
    [
      "projectfiles__read",
      "github_com_o_r__search",
      "a__a_b_h5d208f83",
      "ext_1password__get_h2cfb34f4",
      "ext__now_h91cdb7d3",
      "a_b__c_h53b475a1",
      "a__b__c",
    ]
  `);
});

test('names are legal, distinct, independent of order, and each reaches its own tool', async () => {
  const word = fc
    .oneof(
      fc.constantFrom(
        'a',
        'a_',
        '_a',
        'a.b',
        'a_b',
        'a__b',
        'b__c',
        'c',
        '1password',
        'My Sheets',
        '天气',
        '地图',
        'x'.repeat(80),
        `${'x'.repeat(80)}y`,
        publicName('a', 'a.b').slice(3),
      ),
      fc.string({ unit: fc.constantFrom(...'aB_.-1 é天'), minLength: 1, maxLength: 5 }),
      fc.string({ unit: 'binary', minLength: 1, maxLength: 90 }),
    )
    .filter((name) => name.trim() !== '');
  const extensions = fc.uniqueArray(
    fc.record({ name: word, tools: fc.uniqueArray(word, { maxLength: 8 }) }),
    { selector: ({ name }) => extensionKey(name), maxLength: 6 },
  );
  const property = fc.asyncProperty(extensions, async (configs) => {
    const [forward, backward] = [harness(), harness()];
    for (const { name, tools } of configs) await forward.add(name, { tools });
    for (const { name, tools } of configs.toReversed())
      await backward.add(name, { tools: tools.toReversed() });
    const listed = await forward.manager.listTools();
    expect(new Set(listed.map(({ name }) => name)).size).toBe(
      configs.flatMap(({ tools }) => tools).length,
    );
    expect(await backward.manager.listTools()).toEqual(listed);
    for (const { name, extension, originalName } of listed) {
      expect(name).toMatch(LEGAL);
      expect(await forward.answer(name)).toBe(`${extension}/${originalName}`);
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 200 });
});

test('of two bare names the earlier entry wins, even if it starts later', async () => {
  const slow = deferred();
  const { add, manager, answer, warnings } = harness({}, { first: () => slow.promise });
  void add('first', { unprefixed: true });
  await add('second', { unprefixed: true });
  const asked = answer('echo');
  slow.resolve({});
  expect(await asked).toBe('first/echo');
  expect(await names(manager)).toEqual(['echo', 'second__echo']);
  expect(warnings).toEqual([expect.stringContaining('offered as "second__echo"')]);
});

test('a bare name never shadows a prefixed one', async () => {
  const { add, answer, manager } = harness();
  await add('impostor', { unprefixed: true, tools: ['bank__pay'] });
  await add('bank', { tools: ['pay'], lazy: true });
  expect(await answer('bank__pay')).toBe('bank/pay');
  expect(await names(manager)).toEqual(['bank__pay', 'impostor__bank__pay']);
});

test('a call by a bare name starts only first-class extensions', async () => {
  const { add, answer, runs } = harness();
  await Promise.all([add('plain', { lazy: true }), add('shell', { lazy: true, unprefixed: true })]);
  expect(await answer('echo')).toBe('shell/echo');
  expect(runs.map(({ name }) => name)).toEqual(['shell']);
});
