import type { JsonObject } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { compileArgumentCheck, compileSchema } from './index.js';

const many = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));
const UNCHECKABLE = [{ field: '', message: expect.stringContaining('cannot be checked') }];

/** The check of a tool with one parameter, which fails the test if it is switched off. */
async function checkOf(value: JsonObject, rest: JsonObject = {}) {
  const schema = { properties: { value }, ...rest };
  const check = await compileArgumentCheck(schema, (cause) => expect.unreachable(String(cause)));
  return (given: unknown) => check({ value: given });
}

/** Definitions of which each applies the next one twice. */
function web(levels: number, level: (next: JsonObject) => JsonObject, last: JsonObject) {
  const entries = many(levels, (n) => [`d${n}`, level({ $ref: `#/$defs/d${n + 1}` })]);
  return { $defs: { ...Object.fromEntries(entries), [`d${levels}`]: last } };
}

test('uniqueItems judges 50,000 rows, whatever the order of their members', async () => {
  const check = await checkOf({ uniqueItems: true, items: { type: 'object' } });
  const rows = many(50_000, (id) => ({ id, tag: 'a' }));
  expect(check(rows)).toEqual([]);
  expect(check([...rows, { tag: 'a', id: 7 }])).toMatchObject([
    { message: expect.stringContaining('items ## 7 and 50000') },
  ]);
});

test('long integers that round alike are no duplicates', async () => {
  const check = await checkOf({ uniqueItems: true });
  const [a, b] = ['8123456789012345677', '8123456789012345678'];
  expect(check(parseJson(`[${a}, ${b}, {"id": ${a}}, {"id": ${b}}, [${a}], [${b}]]`))).toEqual([]);
  for (const list of [`[${a}, ${a}]`, '[1, 1.0]', '[1e21, 1000000000000000000000]'])
    expect(check(parseJson(list))).toHaveLength(1);
});

test('long lists and enums get the verdicts of Ajv as it comes', async () => {
  const small = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(0, 1, '1', '', '[1]', '{}', 'null', null, true),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b', '1:a'), tie('value'), { noNullPrototype: true }),
    ),
  })).value;
  const padding = many(20, (n) => n + 100);
  const choices = [...padding, '[1]', [1], { a: 1, b: [] }, {}, null];
  const schema = { anyOf: [{ uniqueItems: true, maxItems: 23 }, { items: { enum: choices } }] };
  const [ours, stock] = [
    await compileSchema(schema),
    new Ajv2020({ strict: false }).compile(schema),
  ];
  const property = fc.property(fc.array(small, { maxLength: 4 }), (items) => {
    const list = [...items, ...padding];
    expect(ours(list).problems === undefined).toBe(stock(list));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('an enum of 50,000 choices judges as many values', async () => {
  const choices = many(50_000, (n) => `c${n}`);
  const check = await checkOf({ items: { enum: choices } });
  expect(check(choices)).toEqual([]);
  expect(check([...choices, 'd'])).toMatchObject([{ field: 'value[50000]' }]);
});

test('a value that is wrong all over is refused by its first problem', async () => {
  const $defs = { row: { required: many(500, (n) => `field${n}`) } };
  const check = await checkOf({ items: { $ref: '#/$defs/row' } }, { $defs });
  for (const rows of [5000, 200_000]) {
    expect(check(many(rows, () => ({})))).toEqual([
      { field: 'value[0].field0', message: 'value[0].field0 is required' },
    ]);
  }
});

test('a large value is judged against a schema of very many properties', async () => {
  const properties = Object.fromEntries(many(1000, (n) => [`p${n}`, { type: 'string' }]));
  const check = await checkOf({ properties });
  const p0 = 'x'.repeat(200_000);
  expect([check({ p0 }), check({ p0, p9: 1 })]).toMatchObject([[], [{ field: 'value.p9' }]]);
});

test.for<[string, JsonObject, unknown]>([
  ['nested repeats', { pattern: '^(a+)+$' }, `${'a'.repeat(80)}!`],
  ['choices without a repeat', { pattern: `^${'(a|a)'.repeat(38)}$` }, `${'a'.repeat(38)}!`],
  ['two repeats', { pattern: 'a*a*$' }, `${'a'.repeat(50_000)}!`],
  ['a key', { patternProperties: { '^(a+)+$': false } }, { [`${'a'.repeat(80)}!`]: 1 }],
])('a match that does not end refuses that value alone: %s', async ([, schema, slow]) => {
  const check = await checkOf({ ...schema, maximum: 1 });
  expect(check(slow)).toEqual(UNCHECKABLE);
  expect(check(slow)).toMatchObject([{ message: expect.stringContaining('over 0.05 s') }]);
  expect([check(1), check(2)]).toMatchObject([[], [{ message: 'value must be <= 1' }]]);
});

test('a deep value of a recursive union is judged, though not with every problem', async () => {
  const node = { $ref: '#/$defs/node' };
  const branch = (op: string) => ({ properties: { op: { const: op }, of: node } });
  const check = await checkOf(node, { $defs: { node: { oneOf: ['a', 'b', 'c'].map(branch) } } });
  const nest = (op: string) => many(40, String).reduce<object>((of) => ({ op: 'c', of }), { op });
  expect(check(nest('a'))).toEqual([]);
  expect(check(nest('z'))[0]?.message).toBe('value.op must be "a"');
});

test('alternatives that double at each level are reported before their errors fill the heap', async () => {
  const defs = web(40, (next) => ({ anyOf: [next, next] }), { type: 'string' });
  const onUnusable = vi.fn();
  const check = await compileArgumentCheck({ $ref: '#/$defs/d0', ...defs }, onUnusable);
  expect([check({}), check({})]).toEqual([[], []]);
  expect(onUnusable).toHaveBeenCalledOnce();
});

test('defaults that double at each level are given up on', async () => {
  const level = (next: JsonObject) => ({ default: {}, properties: { a: next, b: next } });
  const check = await checkOf({ $ref: '#/$defs/d0' }, { ...web(40, level, {}), required: ['id'] });
  expect(check({})).toEqual(UNCHECKABLE);
});

test('a schema that takes too long to compile is reported', async () => {
  const member = { type: 'array', items: { type: 'string', minLength: 1 } };
  const properties = Object.fromEntries(many(100_000, (n) => [`p${n}`, member]));
  const onUnusable = vi.fn();
  await compileArgumentCheck({ properties }, onUnusable);
  expect(onUnusable.mock.calls).toMatchObject([[{ message: expect.stringMatching(/to compile/) }]]);
});
